// Stands in for GCC's <bits/stdc++.h>, which a judge has and a Mac does not.
#pragma once

#if __has_include_next(<bits/stdc++.h>)
#include_next <bits/stdc++.h>
#else
// GCC's library keeps what newer standards have removed.
#define _LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE
#define _LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION
#include <algorithm>
#include <array>
#include <atomic>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cerrno>
#include <cfenv>
#include <cfloat>
#include <chrono>
#include <cinttypes>
#include <climits>
#include <clocale>
#include <cmath>
#include <complex>
#include <condition_variable>
#include <csetjmp>
#include <csignal>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <cwchar>
#include <cwctype>
#include <deque>
#include <exception>
#include <forward_list>
#include <fstream>
#include <functional>
#include <future>
#include <initializer_list>
#include <iomanip>
#include <ios>
#include <iosfwd>
#include <iostream>
#include <istream>
#include <iterator>
#include <limits>
#include <list>
#include <locale>
#include <map>
#include <memory>
#include <mutex>
#include <new>
#include <numeric>
#include <ostream>
#include <queue>
#include <random>
#include <ratio>
#include <regex>
#include <set>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <streambuf>
#include <string>
#include <thread>
#include <tuple>
#include <type_traits>
#include <typeindex>
#include <typeinfo>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <valarray>
#include <vector>
#if __cplusplus >= 201703L
#include <any>
#include <charconv>
#include <optional>
#include <string_view>
#include <variant>
#endif
#if __cplusplus >= 202002L
#include <bit>
#include <compare>
#include <concepts>
#include <numbers>
#include <ranges>
#include <span>
#endif
#if __cplusplus >= 202002L && __has_include(<format>)
#include <format>
#endif
#if __cplusplus > 202002L && __has_include(<print>)
#include <print>
#endif
#endif

// GCC 16 leaves this out, and the judges' older versions do not.
#include <cassert>

#ifdef _LIBCPP_VERSION
// Two of GCC's helpers that contest code relies on. libc++ has a `__gcd` too, for unsigned types.
namespace std {
template <class T>
constexpr T prejudge_gcd(T a, T b) {
    return b == 0 ? a : prejudge_gcd<T>(b, a % b);
}

template <class T>
constexpr T __lg(T n) {
    return static_cast<T>(63 - __builtin_clzll(static_cast<unsigned long long>(n)));
}
}  // namespace std
#define __gcd prejudge_gcd
#endif
