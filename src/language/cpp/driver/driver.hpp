// The driver that calls a C++ function.
//
// Each line of standard input is a JSON list of arguments, which prejudge has checked. For each,
// `CALL SETUP JSON` is appended to the file named by PREJUDGE_RESULTS, where the first two are
// nanoseconds. With PREJUDGE_DISCARD set, this exits as soon as the call returns. The generated
// `main` passes the function to `serve`, whose template parameters are then the types to read and
// write.
#pragma once

#include <tuple>

#include "wire.hpp"

namespace prejudge {

// These are in runtime.cpp.
const char* next_input();
void write_text(const char* text);
void write_last_line(const char* line);
long long nanoseconds();

// This is generated, and comes after the solution.
void serve_entry_point();

inline bool wants_types() { return std::getenv("PREJUDGE_DESCRIBE") != nullptr; }

inline bool describe_and_exit_if_asked() {
    if (wants_types()) {
        serve_entry_point();
        std::_Exit(0);
    }
    return false;
}

// This runs before the solution's own globals are made, which may be slow or may crash.
static const bool has_described = describe_and_exit_if_asked();

static const long long time_before_globals = nanoseconds();

// A case may leave out the arguments that have defaults.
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

// Returns the index of the first parameter that a function can change, or else their count.
template <class... Parameters>
constexpr std::size_t first_changeable() {
    const bool stops[] = {can_be_changed<Parameters>()..., true};
    std::size_t index = 0;
    while (!stops[index]) ++index;
    return index;
}

// A function's answer is what it returns.
template <class Result, class... Parameters>
struct Answer {
    using Type = std::decay_t<Result>;

    template <class Call, class Arguments>
    static Type of(Call call, Arguments&) {
        return call();
    }
};

// If it returns nothing, its answer is the argument that it changed.
template <class... Parameters>
struct Answer<void, Parameters...> {
    static constexpr std::size_t index = first_changeable<Parameters...>();
    using Type = std::tuple_element_t<index, std::tuple<std::decay_t<Parameters>..., void>>;

    template <class Call, class Arguments>
    static Type of(Call call, Arguments& arguments) {
        call();
        return std::move(std::get<index>(arguments));
    }
};

template <class AnswerType, class... Parameters>
void describe() {
    std::string parameters;
    for (const auto& kind : std::vector<std::string>{Wire<std::decay_t<Parameters>>::describe_type()...}) {
        if (!parameters.empty()) parameters += ',';
        parameters += kind;
    }
    const std::string result = Wire<AnswerType>::describe_type();
    write_last_line((R"({"parameters":[)" + parameters + R"(],"result":)" + result + "}").c_str());
}

// `prepare` returns the function to call. It may construct an object, and that counts as setup.
template <class Result, class... Parameters, class Prepare, std::size_t... Index>
void serve_prepared(Prepare prepare, std::index_sequence<Index...>) {
    using AnswerOfCall = Answer<Result, Parameters...>;
    using AnswerType = typename AnswerOfCall::Type;
    if (wants_types()) {
        describe<AnswerType, Parameters...>();
        return;
    }
    const long long time_of_globals = nanoseconds() - time_before_globals;
    Input input{next_input()};
    input.eat('[');
    std::tuple<std::decay_t<Parameters>...> arguments{read_if_given<std::decay_t<Parameters>>(input)...};
    const long long setup_start = nanoseconds();
    const auto function = prepare();
    const auto call = [&]() -> Result {
        return function(std::forward<Parameters>(std::get<Index>(arguments))...);
    };

    const long long start = nanoseconds();
    const AnswerType answer = AnswerOfCall::of(call, arguments);
    // The time goes out first, so that writing a large result is never taken for a slow call.
    const long long time_of_call = nanoseconds() - start;
    const long long setup = time_of_globals + (start - setup_start);
    write_text((std::to_string(time_of_call) + " " + std::to_string(setup) + " ").c_str());
    if (std::getenv("PREJUDGE_DISCARD")) std::_Exit(0);

    std::string json;
    Wire<AnswerType>::write(answer, json);
    write_last_line(json.c_str());
}

template <class Result, class... Parameters>
void serve(Result (*function)(Parameters...)) {
    const auto prepare = [function] { return function; };
    serve_prepared<Result, Parameters...>(prepare, std::index_sequence_for<Parameters...>());
}

// A method, together with the new object that it is called on.
template <class Class, class Method>
struct BoundMethod {
    Class* object;
    Method method;

    template <class... Arguments>
    decltype(auto) operator()(Arguments&&... arguments) const {
        return (object->*method)(std::forward<Arguments>(arguments)...);
    }
};

template <class Class, class Result, class... Parameters, class Method>
void serve_method(Method method) {
    const auto prepare = [method] { return BoundMethod<Class, Method>{new Class(), method}; };
    serve_prepared<Result, Parameters...>(prepare, std::index_sequence_for<Parameters...>());
}

template <class Class, class Result, class... Parameters>
void serve(Result (Class::*method)(Parameters...)) {
    serve_method<Class, Result, Parameters...>(method);
}

template <class Class, class Result, class... Parameters>
void serve(Result (Class::*method)(Parameters...) const) {
    serve_method<Class, Result, Parameters...>(method);
}

}  // namespace prejudge
