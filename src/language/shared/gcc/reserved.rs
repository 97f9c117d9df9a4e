//! The names that a stub in C or C++ cannot give to a parameter.

use crate::text::{is_among, regex};

/// Keywords, the types that the stub uses, and lower-case macros.
const RESERVED: &str = "\
    ListNode TreeNode alignas alignof and and_eq asm auto bitand bitor bool break case catch \
    char char8_t char16_t char32_t class co_await co_return co_yield compl concept const \
    const_cast consteval constexpr constinit continue decltype default delete do double \
    dynamic_cast else enum errno explicit export extern false float for friend goto i386 if \
    inline int linux long main mutable namespace new noexcept not not_eq nullptr operator or \
    or_eq private protected public register reinterpret_cast requires restrict return short signed \
    size_t sizeof static static_assert static_cast stderr stdin stdout string struct \
    switch template this thread_local throw true try typedef typeid typename typeof union unix \
    unsigned using vector virtual void volatile wchar_t while xor xor_eq";

pub fn is_reserved(name: &str) -> bool {
    // The library's macros, such as `EOF` and `NULL`, are in capitals.
    is_among(RESERVED, name) || regex!(r"^[A-Z][A-Z\d_]{2,}$").is_match(name)
}
