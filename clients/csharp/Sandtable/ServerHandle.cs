#nullable enable

using System;
using System.Runtime.InteropServices;
using System.Text;
using Microsoft.Win32.SafeHandles;

namespace Sandtable
{
    /// <summary>A server of the C library. It is never closed under a call, and is closed even if it is forgotten.</summary>
    internal sealed class ServerHandle : SafeHandleZeroOrMinusOneIsInvalid
    {
        private const string Library = "sandtable_c";

        public ServerHandle() : base(ownsHandle: true) => SetHandle(sandtable_open());

        public string Call(string message) => Take(sandtable_call(this, Encoding.UTF8.GetBytes(message + '\0')));

        public string LoadModel(byte[] file) => Take(sandtable_load_model(this, file, (UIntPtr)file.Length));

        protected override bool ReleaseHandle()
        {
            sandtable_close(handle);
            return true;
        }

        /// <summary>A reply must come back as a pointer: a string would be freed by the wrong allocator.</summary>
        private static string Take(IntPtr reply)
        {
            try
            {
                return Marshal.PtrToStringUTF8(reply);
            }
            finally
            {
                sandtable_free(reply);
            }
        }

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern IntPtr sandtable_open();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern IntPtr sandtable_call(ServerHandle server, byte[] message);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern IntPtr sandtable_load_model(ServerHandle server, byte[] bytes, UIntPtr length);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern void sandtable_free(IntPtr reply);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern void sandtable_close(IntPtr server);
    }
}
