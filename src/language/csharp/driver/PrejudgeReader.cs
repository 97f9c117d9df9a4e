using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;

// Reads requests, each of which is a line of JSON.
//
// prejudge writes compact JSON that fits the types, so the input is not validated. The text is
// streamed, since holding it would count as the solution's memory.
sealed class PrejudgeReader {
    readonly TextReader source;
    readonly StringBuilder letters = new StringBuilder();
    List<object> nodes;
    int upcoming;

    public PrejudgeReader(TextReader source) {
        this.source = source;
        Next();
    }

    public static bool IsGrid(System.Type type) => type.IsArray && type.GetArrayRank() == 2;

    // Returns the item type of an array or a list, or null for any other type.
    public static System.Type ItemType(System.Type type) {
        if (type.IsArray) return type.GetArrayRank() <= 2 ? type.GetElementType() : null;
        System.Type[] items = type.GetGenericArguments();
        return items.Length == 1 && type.IsAssignableFrom(typeof(List<>).MakeGenericType(items)) ? items[0] : null;
    }

    public bool HasMoreInput() => upcoming >= 0;

    // Returns the list that will hold the request's nodes by their ids.
    public List<object> StartRequest() {
        Eat('[');
        return nodes = new List<object>();
    }

    // Returns the number of the function that is called next.
    public int StartCall() {
        Eat('[');
        return (int)Read(typeof(int));
    }

    // Consumes the end of the request if it comes next, and returns whether it did.
    public bool EndRequest() => Eat(']') && Eat('\n');

    public object[] ReadArguments(ParameterInfo[] parameters) {
        object[] arguments = Array.ConvertAll(parameters, it => upcoming == ']' ? it.DefaultValue : Read(it.ParameterType));
        Eat(']');
        return arguments;
    }

    char Next() {
        char symbol = (char)upcoming;
        upcoming = source.Read();
        return symbol;
    }

    // Skips any comma, then consumes `symbol` if it comes next. Returns whether it did.
    bool Eat(char symbol) {
        if (upcoming == ',') Next();
        if (upcoming != symbol) return false;
        Next();
        return true;
    }

    object Read(System.Type type) {
        if (Eat('[')) return ReadList(type);
        if (Eat('{')) return ReadTable(type);
        letters.Clear();
        if (Eat('"')) {
            for (char symbol = Next(); symbol != '"'; symbol = Next()) letters.Append(symbol == '\\' ? ReadEscape() : symbol);
        } else {
            while (upcoming != ',' && upcoming != ']') letters.Append(Next());
        }
        return Convert.ChangeType(letters.ToString(), type, CultureInfo.InvariantCulture);
    }

    char ReadEscape() {
        char letter = Next();
        if (letter == 'u') return (char)Convert.ToInt32(new string(new[] { Next(), Next(), Next(), Next() }), 16);
        int index = "ntrbf".IndexOf(letter);
        return index < 0 ? letter : "\n\t\r\b\f"[index];
    }

    static IList NewList(System.Type item) => (IList)Activator.CreateInstance(typeof(List<>).MakeGenericType(item));

    object ReadList(System.Type type) {
        System.Type item = ItemType(type);
        System.Type written = IsGrid(type) ? item.MakeArrayType() : item;
        IList items = NewList(written);
        while (!Eat(']')) items.Add(Read(written));
        if (IsGrid(type)) return ToGrid(items, item);
        if (!type.IsArray) return items;
        Array array = Array.CreateInstance(item, items.Count);
        items.CopyTo(array, 0);
        return array;
    }

    static Array ToGrid(IList rows, System.Type item) {
        Array grid = Array.CreateInstance(item, rows.Count, rows.Count == 0 ? 0 : ((Array)rows[0]).Length);
        for (int row = 0; row < rows.Count; row++) {
            for (int column = 0; column < grid.GetLength(1); column++) grid.SetValue(((Array)rows[row]).GetValue(column), row, column);
        }
        return grid;
    }

    // Builds the nodes of a table, and returns its root.
    object ReadTable(System.Type type) {
        while (Next() != '[') { }
        FieldInfo[] fields = PrejudgeNodeKind.Of(type).Fields;
        ConstructorInfo constructor = type.GetConstructors(PrejudgeDriver.AnyMember & ~BindingFlags.Static)
            .OrderBy(it => it.GetParameters().Length).First();
        object root = ReadLink(constructor);
        while (Eat('[')) {
            object node = ReadLink(constructor);
            foreach (FieldInfo field in fields) field.SetValue(node, ReadField(field.FieldType, constructor));
            Eat(']');
        }
        Eat(']');
        Eat('}');
        return root;
    }

    object ReadField(System.Type field, ConstructorInfo constructor) {
        if (field == constructor.DeclaringType) return ReadLink(constructor);
        if (ItemType(field) != constructor.DeclaringType) return Read(field);
        IList links = NewList(constructor.DeclaringType);
        Eat('[');
        while (!Eat(']')) links.Add(ReadLink(constructor));
        return links;
    }

    // Reads an id and returns its node, which is blank if its row has not been read yet.
    object ReadLink(ConstructorInfo constructor) {
        int id = (int)Read(typeof(int));
        while (nodes.Count <= id) nodes.Add(constructor.Invoke(new object[constructor.GetParameters().Length]));
        return id == PrejudgeNodeKind.NoNode ? null : nodes[id];
    }
}
