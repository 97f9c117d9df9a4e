// Reads and writes C++ values as JSON.
//
// `Wire<T>` describes, reads and writes the type T. prejudge writes compact JSON that fits the
// types, so the input is not validated. Its parser accepts trailing commas, so every item is
// written with one.
//
// This header includes as little as possible, so that a solution with a missing include fails here
// too. It is recompiled after every edit, so non-template code lives in runtime.cpp, which is not.
#pragma once

#include <cstdlib>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "runtime.hpp"

namespace prejudge {

// Left undefined, so that a compile error names any type that a case cannot hold.
template <class T, class = void>
struct Wire;

template <>
struct Wire<bool> {
    static void describe_type() { put(R"("bool")"); }
    static bool read(Input& input) { return *input.word() == 't'; }
    static void write(bool value) { put(value ? "true" : "false"); }
};

// A template, so that it costs nothing for a function without strings.
template <class Traits>
struct Wire<std::basic_string<char, Traits, std::allocator<char>>> {
    using String = std::basic_string<char, Traits, std::allocator<char>>;

    static void describe_type() { put(R"({"str":"string"})"); }

    static String read(Input& input) {
        input.eat('"');
        String text;
        while (*input.rest != '"') text += input.symbol();
        ++input.rest;
        return text;
    }

    static void write(const String& text) { put_string(text.data(), text.size()); }
};

template <>
struct Wire<char> {
    static void describe_type() { put(R"({"char":127})"); }

    static char read(Input& input) {
        input.eat('"');
        const char symbol = input.symbol();
        ++input.rest;
        return symbol;
    }

    static void write(char value) { put_string(&value, 1); }
};

template <class T>
struct Wire<T, std::enable_if_t<std::is_integral<T>::value && sizeof(T) <= 8>> {
    static void describe_type() { put_integer_type(8 * sizeof(T), std::is_signed<T>::value); }

    // Unsigned parsing wraps a negative number to just the bits that the cast wants.
    static T read(Input& input) { return static_cast<T>(std::strtoull(input.word(), nullptr, 10)); }

    static void write(T value) {
        if (std::is_signed<T>::value) {
            put_signed(static_cast<long long>(value));
        } else {
            put_unsigned(static_cast<unsigned long long>(value));
        }
    }
};

template <class T>
struct Wire<T, std::enable_if_t<std::is_floating_point<T>::value>> {
    static void describe_type() { put(R"({"float":"double"})"); }
    static T read(Input& input) { return static_cast<T>(std::strtod(input.word(), nullptr)); }
    static void write(T value) { put_float(static_cast<double>(value), sizeof(T) == sizeof(float)); }
};

template <class T>
struct Wire<std::vector<T>> {
    static void describe_type() {
        put(R"({"list":)");
        Wire<T>::describe_type();
        put("}");
    }

    // Counts the items first: a growing vector needs twice its memory, and spare capacity would
    // hide an out-of-bounds read from the sanitizer.
    static std::vector<T> read(Input& input) {
        input.eat('[');
        std::vector<T> items(input.count_items());
        for (auto&& item : items) item = Wire<T>::read(input);
        input.eat(']');
        return items;
    }

    static void write(const std::vector<T>& items) {
        put("[");
        for (const auto& item : items) {
            Wire<T>::write(item);
            put(",");
        }
        put("]");
    }
};

template <class A, class B>
struct Wire<std::pair<A, B>> {
    static void describe_type() {
        put(R"({"tuple":[)");
        Wire<A>::describe_type();
        put(",");
        Wire<B>::describe_type();
        put("]}");
    }

    static std::pair<A, B> read(Input& input) {
        input.eat('[');
        // Braces make the two reads happen in order.
        std::pair<A, B> both{Wire<A>::read(input), Wire<B>::read(input)};
        input.eat(']');
        return both;
    }

    static void write(const std::pair<A, B>& both) {
        put("[");
        Wire<A>::write(both.first);
        put(",");
        Wire<B>::write(both.second);
        put("]");
    }
};

}  // namespace prejudge
