#nullable enable

using System.Collections.Generic;

namespace Sandtable
{
    /// <summary>Where a game with rules of its own stands: a decision as rows of numbers, or else a payoff.</summary>
    public sealed class State
    {
        /// <summary>Who decides.</summary>
        public Side Seat { get; set; }

        /// <summary>A number for each global feature.</summary>
        public IReadOnlyList<float>? Global { get; set; }

        /// <summary>A row for each unit.</summary>
        public IReadOnlyList<IReadOnlyList<float>>? Units { get; set; }

        /// <summary>A row for each legal action.</summary>
        public IReadOnlyList<IReadOnlyList<float>>? Actions { get; set; }

        /// <summary>The action of the game's own bot, if it has one.</summary>
        public int? Scripted { get; set; }

        /// <summary>How well blue stands, from about -1 to 1, if the game can say.</summary>
        public float? Potential { get; set; }

        /// <summary>Blue's, from -1 to 1, once the game is over. Nothing else is then read.</summary>
        public float? Payoff { get; set; }

        internal Json.Raw ToJson(long id) => Payoff != null
            ? Json.Object(("id", id), ("payoff", Payoff))
            : Json.Object(("id", id), ("seat", Seat), ("global", Global), ("units", Units), ("actions", Actions), ("scripted", Scripted), ("potential", Potential));
    }
}
