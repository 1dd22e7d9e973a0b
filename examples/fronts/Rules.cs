using Sandtable;

namespace Fronts;

/// <summary>
/// The sides take turns to send one of their seven regiments to one of three fronts, each worth 1 to 3
/// points. A regiment is 2 stronger on its own terrain. The stronger side takes a front's points.
/// </summary>
internal sealed class Rules : IRules
{
    public static OutsideGame Game => new("fronts", seed => new Rules(seed))
    {
        GlobalFeatures = ["regiments_left", "moves_last", "lead", "our_reserve", "their_reserve"],
        UnitFeatures = ["is_enemy", "strength"],
        ActionFeatures = ["strength", "is_at_home", "points", "lead_before", "lead_after", "takes", "enemy_can_add"],
    };

    private const int Regiments = 7;

    private readonly record struct Regiment(int Strength, int Home)
    {
        public int On(int front) => Strength + (front == Home ? 2 : 0);
    }

    private readonly List<Regiment>[] reserves;
    private readonly int[] points;
    /// <summary>Blue's strength less red's, on each front.</summary>
    private readonly int[] leads = new int[3];
    private int turn;

    public Rules(int seed)
    {
        var dice = new Random(seed);
        var army = Enumerable.Range(0, Regiments).Select(_ => new Regiment(dice.Next(1, 7), dice.Next(3))).ToList();
        reserves = [army, [.. army]];
        points = [.. leads.Select(_ => dice.Next(1, 4))];
    }

    /// <summary>0 for blue, and 1 for red.</summary>
    public int Seat => turn % 2;

    private int Sign => 1 - (2 * Seat);

    private int BluesLead => leads.Zip(points, (lead, worth) => Math.Sign(lead) * worth).Sum();

    /// <summary>Each action is a regiment's place in the reserve, times three, plus a front.</summary>
    public void Take(int action)
    {
        var (place, front) = Math.DivRem(action, 3);
        leads[front] += Sign * reserves[Seat][place].On(front);
        reserves[Seat].RemoveAt(place);
        turn++;
    }

    public State Describe()
    {
        if (turn == 2 * Regiments)
        {
            return new State { Payoff = Math.Sign(BluesLead) };
        }
        var (ours, theirs) = (reserves[Seat], reserves[1 - Seat]);
        var choices = ours.SelectMany(regiment => new[] { 0, 1, 2 }, (regiment, front) => (regiment, front)).ToList();
        return new State
        {
            Seat = (Side)Seat,
            Global = [ours.Count / 4f, Seat, Sign * BluesLead / 4f, Total(ours), Total(theirs)],
            Units = [.. ours.Select(it => new[] { 0, it.Strength / 4f }), .. theirs.Select(it => new[] { 1, it.Strength / 4f })],
            Actions = [.. choices.Select(it => Row(it.regiment, it.front))],
            // The game's own bot takes the richest front that it can, with the least strength.
            Scripted = choices.IndexOf(choices.MaxBy(it => (Takes(it.regiment, it.front) ? points[it.front] : 0, -it.regiment.Strength))),
        };
    }

    private static float Total(List<Regiment> reserve) => reserve.Sum(it => it.Strength) / 16f;

    private bool Takes(Regiment regiment, int front) => Sign * leads[front] <= 0 && (Sign * leads[front]) + regiment.On(front) > 0;

    private float[] Row(Regiment regiment, int front) =>
    [
        regiment.Strength / 4f,
        regiment.Home == front ? 1 : 0,
        points[front] / 2f,
        Sign * leads[front] / 8f,
        ((Sign * leads[front]) + regiment.On(front)) / 8f,
        Takes(regiment, front) ? 1 : 0,
        reserves[1 - Seat].Sum(it => it.On(front)) / 16f,
    ];
}
