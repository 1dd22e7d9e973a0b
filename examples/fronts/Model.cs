using System.Runtime.InteropServices;
using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Fronts;

/// <summary>A trained model, played by sandtable's C library inside this process.</summary>
internal sealed class Model : IDisposable
{
    private const string Library = "sandtable_c";

    private readonly IntPtr server = sandtable_open();
    private readonly string agent;

    public Model(byte[] file)
    {
        agent = (string)Result(sandtable_load_model(server, file, (nuint)file.Length))["agent"]!;
    }

    /// <summary>The action that it takes. The same state and seed give the same action.</summary>
    public int Act(State state, int seed)
    {
        var parameters = new { agent, global = state.Global, units = state.Units, actions = state.Actions, seed };
        var message = JsonSerializer.Serialize(new { jsonrpc = "2.0", id = 1, method = "act", @params = parameters });
        return (int)Result(sandtable_call(server, Encoding.UTF8.GetBytes(message + '\0')))["action"]!;
    }

    public void Dispose() => sandtable_close(server);

    private static JsonNode Result(IntPtr reply)
    {
        var parsed = JsonNode.Parse(Marshal.PtrToStringUTF8(reply)!)!;
        sandtable_free(reply);
        return parsed["result"] ?? throw new InvalidOperationException((string?)parsed["error"]?["message"]);
    }

    [DllImport(Library)]
    private static extern IntPtr sandtable_open();

    [DllImport(Library)]
    private static extern IntPtr sandtable_load_model(IntPtr server, byte[] bytes, nuint length);

    [DllImport(Library)]
    private static extern IntPtr sandtable_call(IntPtr server, byte[] message);

    [DllImport(Library)]
    private static extern void sandtable_free(IntPtr reply);

    [DllImport(Library)]
    private static extern void sandtable_close(IntPtr server);
}
