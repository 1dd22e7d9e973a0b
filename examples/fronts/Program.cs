// A small game in C#. With no argument it is an outside game, for `sandtable train --env`. Given a
// model's file, it plays that model against its own bot through the C library, with no server.

using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;

using Fronts;

if (args.Length == 0)
{
    Serve();
}
else
{
    Play(File.ReadAllBytes(args[0]), games: 1000);
}

static void Serve()
{
    var options = new JsonSerializerOptions(JsonSerializerDefaults.Web) { DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingNull };
    var games = new Dictionary<int, Game>();
    using var replies = new BufferedStream(Console.OpenStandardOutput());
    while (Console.ReadLine() is string line)
    {
        var request = JsonNode.Parse(line)!;
        object result = (string?)request["method"] == "hello"
            ? new { name = Game.Name, protocol = 1, features = Game.Features }
            : new { states = request["params"]!["games"]!.AsArray().Select(asked => Advance(asked!)).ToList() };
        JsonSerializer.Serialize(replies, new { jsonrpc = "2.0", id = request["id"], result }, options);
        replies.WriteByte((byte)'\n');
        replies.Flush();
    }

    State Advance(JsonNode asked)
    {
        var id = (int)asked["id"]!;
        if (asked["seed"] is JsonNode seed)
        {
            games[id] = new Game((int)seed);
        }
        else
        {
            games[id].Step((int)asked["action"]!);
        }
        return games[id].Describe() with { Id = id };
    }
}

static void Play(byte[] file, int games)
{
    using var model = new Model(file);
    var dice = new Random(0);
    var score = 0f;
    for (var number = 0; number < games; number++)
    {
        // Training draws only seeds from 2^30 up.
        var (game, seat) = (new Game(number / 2), number % 2);
        var state = game.Describe();
        for (; state.Payoff is null; state = game.Describe())
        {
            game.Step(game.Seat == seat ? model.Act(state, dice.Next()) : state.Scripted!.Value);
        }
        score += (1 + (state.Payoff.Value * (1 - (2 * seat)))) / 2;
    }
    Console.WriteLine($"The model scores {100 * score / games:F1}% against the bot, over {games} games.");
}
