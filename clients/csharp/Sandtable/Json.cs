#nullable enable

using System;
using System.Collections;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.Serialization.Json;
using System.Text;
using System.Xml;
using System.Xml.Linq;

namespace Sandtable
{
    /// <summary>
    /// JSON by the one reader that .NET Standard has, which shows it as XML. So the package needs no other,
    /// and a game reads views with whichever library it already uses.
    /// </summary>
    internal static class Json
    {
        public static XElement Parse(string text)
        {
            using var reader = JsonReaderWriterFactory.CreateJsonReader(Encoding.UTF8.GetBytes(text), XmlDictionaryReaderQuotas.Max);
            var root = XElement.Load(reader);
            // A null is loaded with an empty text, which the writer would refuse.
            foreach (var nothing in root.Descendants().Where(IsNull))
            {
                nothing.RemoveNodes();
            }
            return root;
        }

        /// <summary>The value of a key, unless it is left out or null.</summary>
        public static XElement? Find(this XElement value, string key) => value.Elements(key).FirstOrDefault(child => !IsNull(child));

        public static XElement Get(this XElement value, string key) =>
            value.Find(key) ?? throw new FormatException($"the message has no \"{key}\"");

        public static string[] Strings(this XElement? list) =>
            list?.Elements().Select(item => item.Value).ToArray() ?? Array.Empty<string>();

        public static string Text(this XElement value)
        {
            using var bytes = new MemoryStream();
            using (var writer = JsonReaderWriterFactory.CreateJsonWriter(bytes, Encoding.UTF8, ownsStream: false))
            {
                new XElement("root", value.Attribute("type"), value.Nodes()).WriteTo(writer);
            }
            return Encoding.UTF8.GetString(bytes.ToArray());
        }

        /// <summary>An object of the fields that are not null.</summary>
        public static Raw Object(params (string Key, object? Value)[] fields)
        {
            var text = new StringBuilder("{");
            foreach (var (key, value) in fields.Where(field => field.Value != null))
            {
                Write(text.Append(text.Length > 1 ? ",\"" : "\"").Append(key).Append("\":"), value);
            }
            return new Raw(text.Append('}').ToString());
        }

        private static bool IsNull(XElement value) => (string)value.Attribute("type") == "null";

        private static void Write(StringBuilder text, object? value)
        {
            switch (value)
            {
                case string words:
                    text.Append(new XElement("root", words).Text());
                    break;
                case Side side:
                    text.Append(side == Side.Blue ? "\"blue\"" : "\"red\"");
                    break;
                case IEnumerable list:
                    var start = text.Append('[').Length;
                    foreach (var item in list)
                    {
                        Write(text.Length > start ? text.Append(',') : text, item);
                    }
                    text.Append(']');
                    break;
                default:
                    text.Append(Convert.ToString(value, CultureInfo.InvariantCulture));
                    break;
            }
        }

        /// <summary>Text that is JSON already.</summary>
        internal sealed class Raw
        {
            private readonly string text;

            public Raw(string text) => this.text = text;

            public override string ToString() => text;
        }
    }
}
