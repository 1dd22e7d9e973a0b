// A small game in C#. With no argument it is an outside game, for `sandtable train --env`. Given a
// model's file, it plays that model against its own bot through the C library, with no server.

using Fronts;

using Sandtable;

if (args.Length == 0)
{
    Rules.Game.Serve();
}
else
{
    Play(File.ReadAllBytes(args[0]), games: 1000);
}

static void Play(byte[] file, int games)
{
    using var server = new Server();
    var model = server.LoadModel(file);
    var dice = new Random(0);
    var score = 0f;
    for (var number = 0; number < games; number++)
    {
        // Training draws only seeds from 2^30 up.
        var (game, seat) = (new Rules(number / 2), number % 2);
        var state = game.Describe();
        for (; state.Payoff is null; state = game.Describe())
        {
            game.Take(game.Seat == seat ? model.Act(state, dice.Next()).Action : state.Scripted!.Value);
        }
        score += (1 + (state.Payoff.Value * (1 - (2 * seat)))) / 2;
    }
    Console.WriteLine($"The model scores {100 * score / games:F1}% against the bot, over {games} games.");
}
