// The driver that calls a C++ function.
//
// docs/drivers.md has the protocol. The generated `main` passes `serve` a handler for each function,
// whose template parameters are the types to read and write.
#pragma once

#include <tuple>

#include "nodes.hpp"
#include "wire.hpp"

namespace prejudge {

// Generated, and defined after the solution.
void serve_entry_point();

inline bool wants_types() { return std::getenv("PREJUDGE_DESCRIBE") != nullptr; }

inline bool describe_and_exit_if_asked() {
    if (wants_types()) {
        serve_entry_point();
        std::_Exit(0);
    }
    return false;
}

// Initialised before the solution's own globals, whose constructors may be slow or crash.
static const bool has_described = describe_and_exit_if_asked();

static const long long time_before_globals = nanoseconds();

// Number of arguments in the call. A case may omit those that have defaults.
static std::size_t arguments_given = 0;

template <class T>
T read_if_given(Input& input) {
    Input ahead = input;
    if (ahead.eat(']')) return T{};
    ++arguments_given;
    return Wire<T>::read(input);
}

template <class Parameter>
constexpr bool can_be_changed() {
    const bool is_const = std::is_const<std::remove_reference_t<Parameter>>::value;
    return std::is_pointer<Parameter>::value || (std::is_lvalue_reference<Parameter>::value && !is_const);
}

// Returns the index of the first mutable parameter, or the parameter count if there is none.
template <class... Parameters>
constexpr std::size_t first_changeable() {
    const bool stops[] = {can_be_changed<Parameters>()..., true};
    std::size_t index = 0;
    while (!stops[index]) ++index;
    return index;
}

// The state of one request.
struct Request {
    Input input{nullptr};
    long long time_of_calls = 0;
    long long time_of_setup = 0;

    // Adds the time of a call that has just returned. After the last call, sends the time first, so
    // that writing a large result is never mistaken for a slow call.
    void count_call(long long start) {
        time_of_calls += nanoseconds() - start;
        if (!is_over()) return;
        send_times(time_of_calls, time_of_setup);
        if (std::getenv("PREJUDGE_DISCARD")) std::_Exit(0);
    }

    bool is_over() const { return *input.rest == ']'; }
};

template <class T>
void add_result(const T& value) {
    Wire<T>::write(value);
    put(",");
}

template <class Result>
struct Returning {
    using Type = std::decay_t<Result>;

    static void describe() { Wire<Type>::describe_type(); }

    template <class Call>
    static void run(Call call, Request& request) {
        const long long start = nanoseconds();
        const Type result = call();
        request.count_call(start);
        add_result(result);
    }
};

template <>
struct Returning<void> {
    static void describe() { put("null"); }

    template <class Call>
    static void run(Call call, Request& request) {
        const long long start = nanoseconds();
        call();
        request.count_call(start);
        put("null,");
    }
};

// Base of the generated callers. An object may keep references to its constructor's arguments.
template <bool IsConstructor>
struct Caller {
    static constexpr bool keeps_arguments = IsConstructor;
};

template <class Caller, class Result, class... Parameters>
struct Served {
    using Arguments = std::tuple<std::decay_t<Parameters>...>;
    static constexpr std::size_t changed = first_changeable<Parameters...>();
    static constexpr bool can_change = changed < sizeof...(Parameters);

    static void describe() {
        void (*const describers[])() = {&Wire<std::decay_t<Parameters>>::describe_type..., nullptr};
        put(R"({"parameters":[)");
        for (std::size_t index = 0; describers[index]; ++index) {
            if (index > 0) put(",");
            describers[index]();
        }
        put(R"(],"result":)");
        Returning<Result>::describe();
        put(R"(,"changed":)");
        if (can_change) {
            put_unsigned(changed);
        } else {
            put("null");
        }
        put("}");
    }

    static void run(Request& request) {
        arguments_given = 0;
        Arguments* arguments = new Arguments{read_if_given<std::decay_t<Parameters>>(request.input)...};
        request.input.eat(']');
        const long long setup_start = nanoseconds();
        Caller::prejudge_set_up();
        request.time_of_setup += nanoseconds() - setup_start;
        Returning<Result>::run([&]() -> Result { return call(*arguments, std::index_sequence_for<Parameters...>()); },
                               request);
        if (!request.is_over()) {
            if (!Caller::keeps_arguments) delete arguments;
        } else if (std::getenv("PREJUDGE_CHANGED")) {
            add_changed(*arguments, std::integral_constant<bool, can_change>());
        }
    }

    template <std::size_t... Index>
    static Result call(Arguments& arguments, std::index_sequence<Index...>) {
        static_cast<void>(arguments);
        return Caller::template prejudge_call<Result, Parameters...>(std::forward<Parameters>(std::get<Index>(arguments))...);
    }

    template <class Tuple>
    static void add_changed(Tuple& arguments, std::true_type) {
        add_result(std::get<changed>(arguments));
    }

    static void add_changed(Arguments&, std::false_type) {}
};

struct Handler {
    void (*describe)();
    void (*run)(Request&);
};

template <class Caller, class Result, class... Parameters>
Handler handler_of(Result (*)(Parameters...)) {
    return {&Served<Caller, Result, Parameters...>::describe, &Served<Caller, Result, Parameters...>::run};
}

// Deduces the types of a round trip: the encoder's parameters and the decoder's result.
template <class Encoded, class... Parameters, class Result, class Decoded>
auto joined(Encoded (*)(Parameters...), Result (*)(Decoded)) {
    return static_cast<Result (*)(Parameters...)>(nullptr);
}

inline void serve(std::initializer_list<Handler> handlers) {
    if (wants_types()) {
        for (const Handler& handler : handlers) {
            put(&handler == handlers.begin() ? "[" : ",");
            handler.describe();
        }
        put("]");
        return send_reply();
    }
    long long time_of_globals = nanoseconds() - time_before_globals;
    while (const char* line = next_input()) {
        Request request;
        request.time_of_setup = time_of_globals;
        request.input.rest = line;
        request.input.eat('[');
        put("[");
        while (request.input.eat('[')) handlers.begin()[Wire<std::size_t>::read(request.input)].run(request);
        put("]");
        send_reply();
        time_of_globals = 0;
        if (forget_nodes) forget_nodes();
    }
}

}  // namespace prejudge
