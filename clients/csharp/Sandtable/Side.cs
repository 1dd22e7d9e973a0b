#nullable enable

namespace Sandtable
{
    /// <summary>One of the two players.</summary>
    public enum Side
    {
        /// <summary>The one whose payoff a game gives.</summary>
        Blue,

        /// <summary>The other.</summary>
        Red,
    }
}
