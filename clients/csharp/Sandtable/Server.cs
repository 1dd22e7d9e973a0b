#nullable enable

using System;
using System.Xml.Linq;

namespace Sandtable
{
    /// <summary>sandtable inside this process. Any number of threads may use it at once.</summary>
    public sealed class Server : IDisposable
    {
        private readonly ServerHandle handle = new ServerHandle();

        /// <summary>A built-in agent, such as <c>normal</c>, <c>expert</c> or <c>scripted</c>.</summary>
        public Agent BuiltIn(string name) => new Agent(this, name ?? throw new ArgumentNullException(nameof(name)));

        /// <summary>The agent that plays a model, from the bytes of its file.</summary>
        public Model LoadModel(byte[] file) =>
            new Model(this, Result(handle.LoadModel(file ?? throw new ArgumentNullException(nameof(file)))));

        /// <summary>Starts a built-in scenario, or by default a generated one.</summary>
        public Game NewGame(string? scenario = null, long seed = 0, string? game = null) =>
            new Game(this, Ask("new_game", ("scenario", scenario), ("seed", seed), ("game", game)));

        /// <summary>Starts the scenario whose file has this text.</summary>
        public Game NewGameFromText(string text, long seed = 0) => new Game(this, Ask("new_game", ("text", text), ("seed", seed)));

        /// <summary>Opens what <see cref="Game.Save"/> gave, or a replay.</summary>
        public Game LoadGame(string saved) => new Game(this, Ask("load", ("saved", new Json.Raw(saved))));

        /// <summary>Any method of the protocol. Its parameters and its result are JSON.</summary>
        public string Call(string method, string parameters = "{}") => Send(method, new Json.Raw(parameters)).Text();

        /// <summary>Ends it, with its games and models.</summary>
        public void Dispose() => handle.Dispose();

        internal XElement Ask(string method, params (string, object?)[] parameters) => Send(method, Json.Object(parameters));

        /// <summary>Closes a game or a model, unless it has ended with the server.</summary>
        internal void Close(string key, object name)
        {
            if (!handle.IsClosed)
            {
                handle.Call(Request("close", Json.Object((key, name))));
            }
        }

        private XElement Send(string method, Json.Raw parameters) => Result(handle.Call(Request(method, parameters)));

        private static string Request(string method, Json.Raw parameters) =>
            Json.Object(("jsonrpc", "2.0"), ("id", 1), ("method", method), ("params", parameters)).ToString();

        private static XElement Result(string text)
        {
            var reply = Json.Parse(text);
            return reply.Find("error") is XElement error
                ? throw new SandtableException((int)error.Get("code"), error.Get("message").Value)
                : reply.Get("result");
        }
    }
}
