// Reads and writes nodes as tables.
//
// The generated `visit_fields` for each kind of node accepts any class with that kind's fields, so
// the user's own ListNode works too. Among the matches, the highest `Rank` wins.
#pragma once

#include "wire.hpp"

namespace prejudge {

template <int Level>
struct Rank : Rank<Level - 1> {};

template <>
struct Rank<0> {};

using HighestRank = Rank<15>;

constexpr long no_node = -1;

// Empties `given_nodes`. It is null until those are used.
static void (*forget_nodes)() = nullptr;

// Returns the nodes of the current request, by id. Like everything here it is a template, so that
// it costs nothing for a function without nodes.
template <class Address = void*>
std::vector<Address>& given_nodes() {
    static std::vector<Address> nodes;
    forget_nodes = [] { nodes.clear(); };
    return nodes;
}

// A map from node addresses to numbers. Including <unordered_map> would hide a solution's own
// missing include.
template <class Address>
class AddressMap {
public:
    // Returns the number at an address, which is `no_node` until it has been set.
    long& operator[](Address address) {
        if (2 * used >= slots.size()) grow();
        // An odd number of slots spreads out addresses that are all multiples of 16.
        std::size_t index = reinterpret_cast<std::size_t>(address) % slots.size();
        while (slots[index].first && slots[index].first != address) index = (index + 1) % slots.size();
        if (!slots[index].first) ++used;
        slots[index].first = address;
        return slots[index].second;
    }

private:
    void grow() {
        AddressMap larger;
        larger.slots.assign(2 * slots.size() + 15, {nullptr, +no_node});
        for (const auto& slot : slots) {
            if (slot.first) larger[slot.first] = slot.second;
        }
        *this = std::move(larger);
    }

    std::vector<std::pair<Address, long>> slots;
    std::size_t used = 0;
};

template <class Node>
auto blank_node(int zero, Rank<1>) -> decltype(new Node{zero}) {
    return new Node{zero};
}

template <class Node>
Node* blank_node(int, Rank<0>) {
    return new Node();
}

template <class Node>
struct RowReader {
    Input& input;

    // Reads an id and returns its node, which is blank if its row has not been read yet.
    Node* link() {
        const long id = Wire<long>::read(input);
        auto& nodes = given_nodes();
        while (static_cast<long>(nodes.size()) <= id) nodes.push_back(blank_node<Node>(0, Rank<1>()));
        return id == no_node ? nullptr : static_cast<Node*>(nodes[id]);
    }

    void operator()(Node*& field) { field = link(); }

    void operator()(std::vector<Node*>& field) {
        input.eat('[');
        while (!input.eat(']')) field.push_back(link());
    }

    template <class T>
    void operator()(T& field) {
        field = Wire<T>::read(input);
    }
};

template <class Node>
struct RowWriter {
    std::vector<Node*> reached;
    AddressMap<const void*> given_ids, ids;

    RowWriter() {
        long id = 0;
        for (const void* node : given_nodes()) given_ids[node] = id++;
    }

    long id_of(Node* node) {
        if (!node) return no_node;
        long& id = ids[node];
        if (id == no_node) {
            id = given_ids[node];
            if (id == no_node) id = static_cast<long>(given_nodes().size() + reached.size());
            reached.push_back(node);
        }
        return id;
    }

    void operator()(Node*& field) {
        put_signed(id_of(field));
        put(",");
    }

    void operator()(std::vector<Node*>& field) {
        put("[");
        for (Node*& node : field) (*this)(node);
        put("],");
    }

    template <class T>
    void operator()(T& field) {
        Wire<T>::write(field);
        put(",");
    }
};

// A type with the node kind's `key()`. Well-formed only if the class is a node.
template <class Node>
using KindOf = decltype(visit_fields(std::declval<Node&>(), std::declval<RowReader<Node>&>(), HighestRank()));

template <class Node>
struct Wire<Node*, decltype(void(KindOf<Node>::key()))> {
    static void describe_type() {
        put(R"({"node":")");
        put(KindOf<Node>::key());
        put(R"("})");
    }

    static Node* read(Input& input) {
        while (*input.rest++ != '[') {}
        RowReader<Node> reader{input};
        Node* root = reader.link();
        while (input.eat('[')) {
            visit_fields(*reader.link(), reader, HighestRank());
            input.eat(']');
        }
        input.eat(']');
        input.eat('}');
        return root;
    }

    static void write(Node* root) {
        RowWriter<Node> writer;
        put(R"({"$)");
        put(KindOf<Node>::key());
        put(R"(":[)");
        writer(root);
        for (std::size_t next = 0; next < writer.reached.size(); ++next) {
            Node* node = writer.reached[next];
            put("[");
            writer(node);
            visit_fields(*node, writer, HighestRank());
            put("],");
        }
        put("]}");
    }
};

}  // namespace prejudge
