using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;

// Writes the results of one request as a JSON list.
//
// prejudge's parser accepts trailing commas, so every item is written with one.
sealed class PrejudgeWriter {
    readonly StringBuilder text = new StringBuilder("[");
    readonly List<object> givenNodes;

    public PrejudgeWriter(List<object> givenNodes) {
        this.givenNodes = givenNodes;
    }

    public string ToLine() => text.Append("]\n").ToString();

    public void Add(object value) {
        if (value == null) {
            text.Append("null");
        } else if (value is string || value is char) {
            WriteString(value.ToString());
        } else if (value is double || value is float) {
            text.Append(((IFormattable)value).ToString("R", CultureInfo.InvariantCulture));
        } else if (value is IConvertible scalar) {
            text.Append(scalar.ToString(CultureInfo.InvariantCulture));
        } else if (value is Array grid && grid.Rank == 2) {
            WriteItems(Enumerable.Range(0, grid.GetLength(0))
                .Select(row => Enumerable.Range(0, grid.GetLength(1)).Select(column => grid.GetValue(row, column))));
        } else if (value is IEnumerable items) {
            WriteItems(items);
        } else {
            WriteTable(value);
        }
        text.Append(',');
    }

    void WriteString(string value) {
        text.Append('"');
        foreach (char symbol in value) {
            if (symbol < ' ' || symbol == '"' || symbol == '\\') {
                text.AppendFormat("\\u{0:x4}", (int)symbol);
            } else {
                text.Append(symbol);
            }
        }
        text.Append('"');
    }

    void WriteItems(IEnumerable items) {
        text.Append('[');
        foreach (object item in items) Add(item);
        text.Append(']');
    }

    void WriteTable(object root) {
        PrejudgeNodeKind kind = PrejudgeNodeKind.Of(root.GetType());
        var numbering = new Numbering(givenNodes);
        text.Append("{\"$").Append(kind.Key).Append("\":[");
        Add(numbering.IdOf(root));
        for (int next = 0; next < numbering.Reached.Count; next++) {
            object node = numbering.Reached[next];
            text.Append('[');
            Add(numbering.IdOf(node));
            foreach (FieldInfo field in kind.Fields) Add(WithIds(field, field.GetValue(node), numbering));
            text.Append("],");
        }
        text.Append("]}");
    }

    static object WithIds(FieldInfo field, object value, Numbering numbering) {
        if (field.FieldType == field.DeclaringType) return numbering.IdOf(value);
        if (PrejudgeReader.ItemType(field.FieldType) != field.DeclaringType) return value;
        return (value as IEnumerable)?.Cast<object>().Select(numbering.IdOf);
    }

    // Assigns ids to nodes. A node from the input keeps its id.
    sealed class Numbering : IEqualityComparer<object> {
        public readonly List<object> Reached = new List<object>();
        readonly Dictionary<object, int> givenIds, ids;

        public Numbering(List<object> given) {
            givenIds = new Dictionary<object, int>(this);
            ids = new Dictionary<object, int>(this);
            foreach (object node in given) givenIds.Add(node, givenIds.Count);
        }

        public int IdOf(object node) {
            if (node == null) return PrejudgeNodeKind.NoNode;
            if (!ids.ContainsKey(node)) {
                ids[node] = givenIds.TryGetValue(node, out int id) ? id : givenIds.Count + Reached.Count;
                Reached.Add(node);
            }
            return ids[node];
        }

        bool IEqualityComparer<object>.Equals(object a, object b) => ReferenceEquals(a, b);

        int IEqualityComparer<object>.GetHashCode(object node) => RuntimeHelpers.GetHashCode(node);
    }
}
