#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using System.Xml.Linq;

namespace Sandtable
{
    /// <summary>A game by sandtable's own rules. Views, orders and events are JSON, as the protocol has them.</summary>
    public sealed class Game : IDisposable
    {
        private readonly Server server;
        private readonly long id;
        private XElement status;

        internal Game(Server server, XElement status)
        {
            (this.server, this.status, id) = (server, status, (long)status.Get("id"));
            Notes = status.Find("notes").Strings();
        }

        /// <summary>What was ignored in the scenario's text, or assumed of it.</summary>
        public IReadOnlyList<string> Notes { get; }

        /// <summary>The turn being played, from 1.</summary>
        public int Turn => (int)status.Get("turn");

        /// <summary>The sides that have yet to give orders in this phase.</summary>
        public IReadOnlyList<Side> Awaits => status.Get("awaits").Elements().Select(ToSide).ToArray();

        /// <summary>Whether it has ended.</summary>
        public bool IsOver => Payoff != null;

        /// <summary>Nobody, until it is over and in a draw.</summary>
        public Side? Winner => status.Find("outcome")?.Find("winner") is XElement winner ? ToSide(winner) : (Side?)null;

        /// <summary>Blue's, from -1 to 1, once it is over.</summary>
        public float? Payoff => (float?)status.Find("outcome")?.Find("payoff");

        /// <summary>What a side knows.</summary>
        public string View(Side side) => Look(side).Get("view").Text();

        /// <summary>What it has seen happen since it last gave orders.</summary>
        public string Events(Side side) => Look(side).Get("events").Text();

        /// <summary>What a person is shown beside its view: the title, units' names, and what is in sight.</summary>
        public string Display(Side side) => Look(side).Get("display").Text();

        /// <summary>What it may order, beside the orders that it has chosen.</summary>
        public string Legal(Side side, string chosen = "[]") =>
            server.Ask("legal", ("id", id), ("side", side), ("orders", new Json.Raw(chosen))).Text();

        /// <summary>The way that one order would take its unit.</summary>
        public string Route(Side side, string order) =>
            server.Ask("route", ("id", id), ("side", side), ("order", new Json.Raw(order))).Text();

        /// <summary>Gives all of a side's orders for this phase, as a JSON list.</summary>
        public void Submit(Side side, string orders) =>
            status = server.Ask("submit", ("id", id), ("side", side), ("orders", new Json.Raw(orders)));

        /// <summary>Has an agent give them.</summary>
        public void Play(Side side, Agent agent, long seed) => Submit(side, agent.Decide(View(side), seed).Orders);

        /// <summary>The whole game, with both sides' secrets, for <see cref="Server.LoadGame"/>.</summary>
        public string Save() => server.Ask("save", ("id", id)).Get("saved").Text();

        /// <summary>The replay's file, once it is over.</summary>
        public string Replay(string blue = "blue", string red = "red") =>
            server.Ask("replay", ("id", id), ("agents", Json.Object(("blue", blue), ("red", red)))).Get("replay").Text();

        /// <summary>Makes room for another. A server holds 64.</summary>
        public void Dispose() => server.Close("id", id);

        private XElement Look(Side side) => server.Ask("view", ("id", id), ("side", side));

        private static Side ToSide(XElement name) => name.Value == "blue" ? Side.Blue : Side.Red;
    }
}
