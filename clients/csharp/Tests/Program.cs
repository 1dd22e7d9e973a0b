// The package's tests, as a program, so that they need nothing but the SDK. Its argument is a tactical model
// that is not the built-in one.

using System.Globalization;
using System.Text.Json.Nodes;

using Sandtable;

var comma = (CultureInfo)CultureInfo.InvariantCulture.Clone();
comma.NumberFormat.NumberDecimalSeparator = ",";
CultureInfo.CurrentCulture = comma;
var file = File.ReadAllBytes(args[0]);

Test("a model is itself the agent", server =>
{
    using var model = server.LoadModel(file);
    using var game = server.NewGame("crossroads", seed: 1);
    var view = game.View(Side.Blue);
    var asked = JsonNode.Parse(server.Call("decide", $$"""{"agent": "{{model.Name}}", "view": {{view}}, "seed": 3}"""))!;
    var decision = model.Decide(view, seed: 3, TimeSpan.FromSeconds(9.5));
    Check(model.GameName == "tactical" && decision.Value == (float)asked["value"]!);
    Check(decision.Orders == asked["orders"]!.ToJsonString());
    Check(decision.Value != server.BuiltIn("neural").Decide(view, seed: 3).Value);
});

Test("each game is played to its end, saved and loaded", server =>
{
    foreach (var name in new[] { "tactical", "battle", "campaign" })
    {
        using var game = server.NewGame(game: name, seed: 2);
        Check(game is { Turn: 1, IsOver: false, Winner: null } && game.Legal(Side.Red).Length > 2);
        for (var seed = 0; !game.IsOver; seed++)
        {
            var side = game.Awaits[0];
            game.Play(side, server.BuiltIn(side == Side.Red ? "neural" : "random"), seed);
        }
        using var saved = server.LoadGame(game.Save());
        using var replayed = server.LoadGame(game.Replay());
        Check(game is { Winner: Side.Red, Payoff: < 0 } && saved.Payoff == game.Payoff && replayed.Payoff == game.Payoff);
        Check(game.Events(Side.Blue).Contains("\"ended\""));
    }
});

Test("any text comes through as it is", server =>
{
    const string Name = "Bl\u00fccher \"<&>\\ \U0001F40E\t";
    using var game = server.NewGameFromText($$"""
        turns = 2
        map = ". . . ."
        blue.units = [{ type = "cavalry", at = [0, 0], name = '{{Name}}' }]
        red.units = [{ type = "infantry", at = [3, 0] }]
        """);
    Check((string?)JsonNode.Parse(game.Display(Side.Blue))!["names"]!["0"] == Name);
    Check(game.Route(Side.Blue, """{"unit": 0, "order": "move", "to": [1, 0]}""").Contains("\"arrives\":true"));
});

Test("a refusal is an exception, and the server goes on", server =>
{
    using var game = server.NewGame("crossroads");
    Check(Throws<SandtableException>(() => game.Submit(Side.Blue, """[{"unit": 999, "order": "defend"}]""")).Code == -32001);
    Check(Throws<SandtableException>(() => server.LoadModel(file[..99])).Message.Contains("cut off"));
    Check(Throws<SandtableException>(() => server.BuiltIn("scriptd").Decide(game.View(Side.Red), 0)).Message.Contains("scripted"));
    game.Submit(Side.Blue, "[]");
    Check(game.Awaits.SequenceEqual([Side.Red]));
});

Test("what is disposed makes room, in any order, and is not used again", server =>
{
    for (var nth = 0; nth < 70; nth++)
    {
        server.NewGame().Dispose();
        server.LoadModel(file).Dispose();
    }
    var (game, model) = (server.NewGame(), server.LoadModel(file));
    var view = game.View(Side.Blue);
    model.Dispose();
    Throws<SandtableException>(() => model.With("easy").Decide(view, 0));
    server.Dispose();
    game.Dispose();
    Throws<ObjectDisposedException>(() => game.View(Side.Blue));
});

Test("an outside game writes points for decimals, and tells of its exceptions", _ =>
{
    var replies = new StringWriter();
    new OutsideGame("coin", seed => new Coin(seed)) { ActionFeatures = ["worth"] }.Serve(new StringReader("""
        {"id": 1, "method": "reset", "params": {"games": [{"id": 4, "seed": 1}]}}
        {"id": 2, "method": "step", "params": {"games": [{"id": 4, "action": 0}]}}
        """), replies);
    var lines = replies.ToString().Split('\n');
    Check(lines[0].Contains("""{"states":[{"id":4,"seat":"red","actions":[[0.5]]}]}"""));
    Check(lines[1].Contains("InvalidOperationException: it rolled away"));
});

static void Test(string name, Action<Server> test)
{
    using var server = new Server();
    test(server);
    Console.WriteLine($"ok: {name}");
}

static void Check(bool holds, [System.Runtime.CompilerServices.CallerArgumentExpression(nameof(holds))] string claim = "")
{
    if (!holds)
    {
        throw new InvalidOperationException($"it is not so that {claim}");
    }
}

static T Throws<T>(Action action) where T : Exception
{
    try
    {
        action();
    }
    catch (T error)
    {
        return error;
    }
    throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
}

internal sealed class Coin(int seed) : IRules
{
    public State Describe() => new() { Seat = (Side)seed, Actions = [[0.5f]] };

    public void Take(int action) => throw new InvalidOperationException("it rolled away");
}
