// Answers boards with a C++ solution. The protocol is described in ../../executable.rs.
// All but `main` comes before the solution, out of reach of its macros and names.

// The assertions of libstdc++, of libc++ from version 18, and of libc++ before it.
#define _GLIBCXX_ASSERTIONS 1
#define _LIBCPP_HARDENING_MODE _LIBCPP_HARDENING_MODE_FAST
#if __has_include(<__assertion_handler>)
// The usual handler is a trap, which Clang merges with others and so leaves without a line.
#include <__assertion_handler>
#undef _LIBCPP_ASSERTION_HANDLER
#define _LIBCPP_ASSERTION_HANDLER(message) ::boardproof_assertion(message)
__attribute__((nomerge, noinline)) void boardproof_assertion(const char* message);
#else
#define _LIBCPP_ENABLE_ASSERTIONS 1
#endif

#include <bits/stdc++.h>
#include <pthread.h>

#ifdef _LIBCPP_VERSION
// Debian's libc++ itself releases with `free` what it got from `new`.
extern "C" const char* __asan_default_options() { return "alloc_dealloc_mismatch=0"; }
#endif

void boardproof_assertion(const char* message) {
    std::fputs(message, stderr);
    std::abort();
}

namespace boardproof {

std::size_t stack_bytes() {
    const char* room = std::getenv("BOARDPROOF_ROOM");
    return std::size_t(room ? std::atoi(room) : 1) * (256 << 20);
}

template <class Cell> using Board = std::vector<std::vector<Cell>>;

template <class Cell> Board<Cell> parse(const char* line) {
    Board<Cell> board;
    for (const char* at = line + 1; *at; at++) {
        if (*at == '[') {
            board.emplace_back();
            // No spare room hides an index past the end.
            board.back().reserve(std::count(at, std::strchr(at, ']'), ',') + 1);
        } else if (at[-1] == '[' || at[-1] == ',') {
            if constexpr (std::is_same_v<Cell, std::string>) {
                board.back().emplace_back(1, at[1]);
            } else {
                board.back().push_back(std::atoi(at));
            }
        }
    }
    board.shrink_to_fit();
    return board;
}

template <class Solution, class Cell>
concept Takes = requires(Solution solution, Board<Cell> board) { solution.BOARDPROOF_METHOD(board); };

template <class Solution> std::string answer(const char* line) {
    // `long long` is for solutions that redefine `int`.
    using Number = std::conditional_t<Takes<Solution, long long>, long long, int>;
    using Cell = std::conditional_t<BOARDPROOF_TEXT_CELLS, std::string, Number>;
    auto board = parse<Cell>(line);
    auto got = std::make_unique<Solution>()->BOARDPROOF_METHOD(board);
    using Got = decltype(got);
    if constexpr (std::is_same_v<Got, bool>) {
        return got ? "other true" : "other false";
    } else {
        return (std::is_integral_v<Got> ? "integer " : "other ") + std::to_string(got);
    }
}

template <class Solution> std::string reply(const char* line) {
    try {
        return answer<Solution>(line);
    } catch (const std::bad_alloc&) {
        return "memory";
    } catch (const std::exception& error) {
        std::string what = error.what();
        return "crash uncaught exception: " + what.substr(0, what.find('\n'));
    } catch (...) {
        return "crash uncaught exception";
    }
}

template <class Solution> void* serve(void*) {
    // An `ifstream` of libc++ would wait until the pipe has filled its buffer.
    std::FILE* boards = std::fopen(std::getenv("BOARDPROOF_BOARDS"), "r");
    std::ofstream answers(std::getenv("BOARDPROOF_ANSWERS"));
    answers << "ready" << std::endl;
    char* line = nullptr;
    for (std::size_t capacity = 0; ::getline(&line, &capacity, boards) > 0;) {
        std::string text = reply<Solution>(line);
        std::cout.flush();
        std::fflush(stdout);
        answers << text << std::endl;
    }
    return nullptr;
}

}  // namespace boardproof

template <class Solution> int boardproof_main() {
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    pthread_attr_t attributes;
    pthread_t thread;
    return pthread_attr_init(&attributes) ||
           pthread_attr_setstacksize(&attributes, boardproof::stack_bytes()) ||
           pthread_create(&thread, &attributes, boardproof::serve<Solution>, nullptr) ||
           pthread_join(thread, nullptr);
}

using boardproof_int = int;
using namespace std;

#define main boardproof_unused_main
#include "boardproof_solution.cpp"
#undef main

boardproof_int main() { return boardproof_main<Solution>(); }
