#nullable enable

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using System.Xml.Linq;

namespace Sandtable
{
    /// <summary>One game by rules of your own. The same seed and actions must give the same game.</summary>
    public interface IRules
    {
        /// <summary>Where it stands now.</summary>
        State Describe();

        /// <summary>Takes the action of this row of the present state.</summary>
        void Take(int action);
    }

    /// <summary>A game as <c>sandtable train --env</c> talks to it.</summary>
    public sealed class OutsideGame
    {
        private readonly string name;
        private readonly Func<int, IRules> start;
        private readonly Dictionary<long, IRules> games = new Dictionary<long, IRules>();

        /// <summary>The game of this name, of which <paramref name="start"/> sets one up from a seed.</summary>
        public OutsideGame(string name, Func<int, IRules> start) => (this.name, this.start) = (name, start);

        /// <summary>The names of the numbers in a state's global row.</summary>
        public IReadOnlyList<string> GlobalFeatures { get; set; } = Array.Empty<string>();

        /// <summary>Those in a unit's row.</summary>
        public IReadOnlyList<string> UnitFeatures { get; set; } = Array.Empty<string>();

        /// <summary>Those in an action's row.</summary>
        public IReadOnlyList<string> ActionFeatures { get; set; } = Array.Empty<string>();

        /// <summary>Answers on standard input and output, until the input ends. What the game prints goes to standard error.</summary>
        public void Serve()
        {
            using var requests = new StreamReader(Console.OpenStandardInput(), Encoding.UTF8);
            using var replies = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false));
            Console.SetOut(Console.Error);
            Serve(requests, replies);
        }

        /// <summary>The same on any two streams. An exception of the game's is told to the trainer, which names its seed.</summary>
        public void Serve(TextReader requests, TextWriter replies)
        {
            while (requests.ReadLine() is string line)
            {
                var request = Json.Parse(line);
                (string, object?) answer;
                try
                {
                    answer = ("result", Answer(request));
                }
                catch (Exception error)
                {
                    answer = ("error", Json.Object(("code", -32603), ("message", $"{error.GetType().Name}: {error.Message}")));
                }
                replies.WriteLine(Json.Object(("jsonrpc", "2.0"), ("id", (long)request.Get("id")), answer));
                replies.Flush();
            }
        }

        private Json.Raw Answer(XElement request) => request.Get("method").Value switch
        {
            "hello" => Json.Object(
                ("name", name),
                ("protocol", 1),
                ("features", Json.Object(("global", GlobalFeatures), ("unit", UnitFeatures), ("action", ActionFeatures)))),
            "reset" => States(request, (id, asked) => games[id] = start((int)asked.Get("seed"))),
            "step" => States(request, (id, asked) => games[id].Take((int)asked.Get("action"))),
            var method => throw new NotSupportedException($"there is no method \"{method}\""),
        };

        private Json.Raw States(XElement request, Action<long, XElement> advance) =>
            Json.Object(("states", request.Get("params").Get("games").Elements().Select(asked =>
            {
                var id = (long)asked.Get("id");
                advance(id, asked);
                return games[id].Describe().ToJson(id);
            })));
    }
}
