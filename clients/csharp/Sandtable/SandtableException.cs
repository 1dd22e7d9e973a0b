#nullable enable

using System;

namespace Sandtable
{
    /// <summary>A request was refused, and has changed nothing.</summary>
    public sealed class SandtableException : Exception
    {
        internal SandtableException(int code, string message) : base(message) => Code = code;

        /// <summary>The protocol's code, such as -32001 for an illegal order.</summary>
        public int Code { get; }
    }
}
