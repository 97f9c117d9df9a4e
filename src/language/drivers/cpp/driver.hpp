// Calls a C++ solution: a JSON list of arguments a line on standard input, and for each,
// `NANOSECONDS JSON` appended to the results file. The runner has checked the arguments.
//
// This includes as little as it can, so that a solution which forgets a header fails here too.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace prejudge {

// In runtime.cpp.
const char* next_input();
void write_text(const char* text);
void write_line(const char* line);
long long nanoseconds();

// Generated, after the solution.
void serve_entry();

// Runs before the solution's own globals are made, which may be slow or crash.
static const bool described = std::getenv("PREJUDGE_DESCRIBE") && (serve_entry(), std::_Exit(0), true);

// Skips a separator, and then `symbol` if it comes next.
inline bool eat(const char*& in, char symbol) {
    in += *in == ',';
    return *in == symbol && ++in;
}

inline const char* word(const char*& in) {
    const char* start = in += *in == ',';
    while (*in != ',' && *in != ']') ++in;
    return start;
}

[[noreturn]] inline void fail(const char* message) {
    std::fprintf(stderr, "%s\n", message);
    std::exit(1);
}

template <class T, class = void>
struct Wire;

template <>
struct Wire<bool> {
    static std::string kind() { return R"("bool")"; }
    static bool read(const char*& in) { return *word(in) == 't'; }
    static void write(bool value, std::string& out) { out += value ? "true" : "false"; }
};

template <>
struct Wire<std::string> {
    static std::string kind() { return R"({"str":"string"})"; }
    static std::string read(const char*& in) {
        std::string text;
        for (eat(in, '"'); *in != '"'; ++in) {
            if (*in != '\\') {
                text += *in;
            } else if (*++in == 'u') {
                text += static_cast<char>(std::stoi(std::string(in + 1, 4), nullptr, 16));
                in += 4;
            } else {
                const auto known = std::string("ntrbf").find(*in);
                text += known == std::string::npos ? *in : "\n\t\r\b\f"[known];
            }
        }
        ++in;
        return text;
    }
    static void write(const std::string& value, std::string& out) {
        out += '"';
        for (const char symbol : value) {
            char escape[8] = {symbol};
            if (symbol == '"' || symbol == '\\' || (symbol & 0xe0) == 0) std::snprintf(escape, sizeof escape, "\\u%04x", symbol & 0xff);
            out += escape;
        }
        out += '"';
    }
};

template <>
struct Wire<char> {
    static std::string kind() { return R"({"char":127})"; }
    static char read(const char*& in) { return Wire<std::string>::read(in)[0]; }
    static void write(char value, std::string& out) { Wire<std::string>::write({value}, out); }
};

template <class T>
struct Wire<T, std::enable_if_t<std::is_integral<T>::value && sizeof(T) <= 8>> {
    static std::string kind() {
        const bool is_signed = std::is_signed<T>::value;
        const std::string bits = std::to_string(8 * sizeof(T));
        const std::string name = sizeof(T) == 8 ? "long long" : sizeof(T) == 4 ? "int" : "int" + bits;
        return R"({"int":{"name":")" + (is_signed ? name : "unsigned " + name) + R"(","signed":)" +
               (is_signed ? "true" : "false") + R"(,"bits":)" + bits + "}}";
    }
    // Unsigned parsing wraps a negative number to just the bits that the cast wants.
    static T read(const char*& in) { return static_cast<T>(std::strtoull(word(in), nullptr, 10)); }
    static void write(T value, std::string& out) { out += std::to_string(value); }
};

template <class T>
struct Wire<T, std::enable_if_t<std::is_floating_point<T>::value>> {
    static std::string kind() { return R"({"float":"double"})"; }
    static T read(const char*& in) { return static_cast<T>(std::strtod(word(in), nullptr)); }
    static void write(T value, std::string& out) {
        if (value - value != 0) {
            out += value != value ? "NaN" : value > 0 ? "Infinity" : "-Infinity";
            return;
        }
        // A float takes the fewest digits that read back as itself, so that 0.1f is 0.1.
        char digits[32];
        for (int precision = sizeof(T) == 4 ? 6 : 17; precision <= 17; ++precision) {
            std::snprintf(digits, sizeof digits, "%.*e", precision - 1, static_cast<double>(value));
            if (precision == 17 || static_cast<T>(std::strtod(digits, nullptr)) == value) break;
        }
        out += digits;
    }
};

// The runner's reader takes a trailing comma.
template <class T>
struct Wire<std::vector<T>> {
    static std::string kind() { return R"({"list":)" + Wire<T>::kind() + "}"; }
    static std::vector<T> read(const char*& in) {
        std::vector<T> items;
        for (eat(in, '['); !eat(in, ']');) items.push_back(Wire<T>::read(in));
        return items;
    }
    static void write(const std::vector<T>& items, std::string& out) {
        out += '[';
        for (const auto& item : items) Wire<T>::write(item, out), out += ',';
        out += ']';
    }
};

template <class A, class B>
struct Wire<std::pair<A, B>> {
    static std::string kind() { return R"({"tuple":[)" + Wire<A>::kind() + "," + Wire<B>::kind() + "]}"; }
    static std::pair<A, B> read(const char*& in) {
        eat(in, '[');
        std::pair<A, B> both{Wire<A>::read(in), Wire<B>::read(in)};
        eat(in, ']');
        return both;
    }
    static void write(const std::pair<A, B>& both, std::string& out) {
        Wire<A>::write(both.first, out += '[');
        Wire<B>::write(both.second, out += ',');
        out += ']';
    }
};

// Nodes are known by their members, so that the user's own ListNode and TreeNode work too.
template <class Node>
struct Wire<Node*, decltype(void(std::declval<Node>().next))> {
    static std::string kind() { return R"("list_node")"; }
    static Node* read(const char*& in) {
        Node* head = nullptr;
        Node** end = &head;
        for (const int value : Wire<std::vector<int>>::read(in)) end = &(*end = new Node{value})->next;
        return head;
    }
    static void write(Node* head, std::string& out) {
        std::vector<int> values;
        for (Node* slow = head; head; head = head->next) {
            values.push_back(head->val);
            if (values.size() % 2 == 0) slow = slow->next;
            if (head->next == slow) fail("Error: the list that was returned has a cycle");
        }
        Wire<std::vector<int>>::write(values, out);
    }
};

template <class Node>
struct Wire<Node*, decltype(void(std::declval<Node>().left))> {
    static std::string kind() { return R"("tree_node")"; }
    static Node* read(const char*& in) {
        Node* root = nullptr;
        std::vector<Node**> places{&root};
        eat(in, '[');
        for (std::size_t next = 0; !eat(in, ']'); ++next) {
            const char* value = word(in);
            if (*value == 'n') continue;
            Node* node = *places[next] = new Node{std::atoi(value)};
            places.insert(places.end(), {&node->left, &node->right});
        }
        return root;
    }
    static void write(Node* root, std::string& out) {
        std::vector<Node*> nodes{root};
        for (std::size_t next = 0; next < nodes.size(); ++next) {
            if (Node* node = nodes[next]) nodes.insert(nodes.end(), {node->left, node->right});
        }
        while (!nodes.empty() && !nodes.back()) nodes.pop_back();
        out += '[';
        for (const Node* node : nodes) out += node ? std::to_string(node->val) + "," : "null,";
        out += ']';
    }
};

// The index of the first parameter that a function can change.
template <class... Parameters>
constexpr std::size_t changed_index() {
    const bool can_change[] = {(std::is_pointer<Parameters>::value || (std::is_lvalue_reference<Parameters>::value &&
                                !std::is_const<std::remove_reference_t<Parameters>>::value))..., true};
    std::size_t index = 0;
    while (!can_change[index]) ++index;
    return index;
}

// The answer is the result, or with none, the argument that was changed.
template <class Result, class... Parameters>
struct Answer {
    using Type = std::decay_t<Result>;
    template <class Call, class Arguments>
    static Type of(Call call, Arguments&) { return call(); }
};

template <class... Parameters>
struct Answer<void, Parameters...> {
    static constexpr std::size_t index = changed_index<Parameters...>();
    using Type = std::tuple_element_t<index, std::tuple<std::decay_t<Parameters>..., void>>;
    template <class Call, class Arguments>
    static Type of(Call call, Arguments& arguments) { return call(), std::move(std::get<index>(arguments)); }
};

// `bind` makes the function to call, and with it any object that it belongs to.
template <class Result, class... Parameters, class Bind, std::size_t... Index>
void serve(Bind bind, std::index_sequence<Index...>) {
    using Judged = Answer<Result, Parameters...>;
    if (std::getenv("PREJUDGE_DESCRIBE")) {
        std::string kinds;
        for (const auto& kind : std::vector<std::string>{Wire<std::decay_t<Parameters>>::kind()...}) kinds += (kinds.empty() ? "" : ",") + kind;
        return write_line((R"({"parameters":[)" + kinds + R"(],"result":)" + Wire<typename Judged::Type>::kind() + "}").c_str());
    }
    const char* in = next_input();
    eat(in, '[');
    std::tuple<std::decay_t<Parameters>...> arguments{Wire<std::decay_t<Parameters>>::read(in)...};
    const auto function = bind();
    const long long start = nanoseconds();
    const auto answer = Judged::of([&]() -> Result { return function(std::forward<Parameters>(std::get<Index>(arguments))...); }, arguments);
    write_text((std::to_string(nanoseconds() - start) + " ").c_str());
    std::string line;
    Wire<typename Judged::Type>::write(answer, line);
    write_line(line.c_str());
}

template <class Result, class... Parameters>
void serve(Result (*function)(Parameters...)) {
    serve<Result, Parameters...>([=] { return function; }, std::index_sequence_for<Parameters...>());
}

template <class Class, class Method>
auto on_new(Method method) {
    return [=] {
        return [=, object = new Class()](auto&&... arguments) -> decltype(auto) {
            return (object->*method)(std::forward<decltype(arguments)>(arguments)...);
        };
    };
}

template <class Class, class Result, class... Parameters>
void serve(Result (Class::*method)(Parameters...)) {
    serve<Result, Parameters...>(on_new<Class>(method), std::index_sequence_for<Parameters...>());
}

template <class Class, class Result, class... Parameters>
void serve(Result (Class::*method)(Parameters...) const) {
    serve<Result, Parameters...>(on_new<Class>(method), std::index_sequence_for<Parameters...>());
}

}  // namespace prejudge
