#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using System.Xml.Linq;

namespace Sandtable
{
    /// <summary>Whoever chooses. The same question and seed get the same answer, so give a new seed each time.</summary>
    public class Agent
    {
        private protected readonly Server server;

        internal Agent(Server server, string name) => (this.server, Name) = (server, name);

        /// <summary>What the protocol calls it.</summary>
        public string Name { get; }

        /// <summary>The same model at a level or in a style, such as <c>easy</c>, <c>level:40</c> or <c>cautious</c>.</summary>
        public Agent With(string manner) => new Agent(server, $"{Name}:{manner}");

        /// <summary>Its orders for a view of one of sandtable's games, which is JSON.</summary>
        public Decision Decide(string view, long seed, TimeSpan? time = null) =>
            new Decision(server.Ask("decide", ("agent", Name), ("view", new Json.Raw(view)), ("seed", seed), ("time_ms", time?.TotalMilliseconds)));

        /// <summary>Its action in a game with rules of its own.</summary>
        public Choice Act(State state, long seed) =>
            new Choice(server.Ask("act", ("agent", Name), ("global", state.Global), ("units", state.Units), ("actions", state.Actions), ("seed", seed)));
    }

    /// <summary>A trained model, which is itself the agent.</summary>
    public sealed class Model : Agent, IDisposable
    {
        internal Model(Server server, XElement loaded) : base(server, loaded.Get("agent").Value) =>
            (GameName, Notes) = (loaded.Get("game").Value, loaded.Find("notes").Strings());

        /// <summary>The game that it plays.</summary>
        public string GameName { get; }

        /// <summary>What is in its file and is not used.</summary>
        public IReadOnlyList<string> Notes { get; }

        /// <summary>Makes room for another. A server holds 16.</summary>
        public void Dispose() => server.Close("agent", Name);
    }

    /// <summary>What <see cref="Agent.Decide"/> gives.</summary>
    public sealed class Decision
    {
        internal Decision(XElement result) =>
            (Orders, Value, Notes) = (result.Get("orders").Text(), (float?)result.Find("value"), result.Find("notes").Strings());

        /// <summary>All of the side's orders, as a JSON list.</summary>
        public string Orders { get; }

        /// <summary>The payoff that the side can expect, from -1 to 1, if the agent has an opinion.</summary>
        public float? Value { get; }

        /// <summary>Says so if the time ran out before it had a plan.</summary>
        public IReadOnlyList<string> Notes { get; }
    }

    /// <summary>What <see cref="Agent.Act"/> gives.</summary>
    public sealed class Choice
    {
        internal Choice(XElement result)
        {
            Action = (int)result.Get("action");
            Probabilities = result.Get("probabilities").Elements().Select(item => (float)item).ToArray();
            Value = (float)result.Get("value");
        }

        /// <summary>The row that was drawn, from 0.</summary>
        public int Action { get; }

        /// <summary>That of each row.</summary>
        public IReadOnlyList<float> Probabilities { get; }

        /// <summary>The payoff that the seat can expect, from -1 to 1.</summary>
        public float Value { get; }
    }
}
