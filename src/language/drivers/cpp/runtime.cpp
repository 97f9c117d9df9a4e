// The part of the driver that needs system headers, whose names must not meet the solution's.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace prejudge {

namespace {

// How a child says that it wrote its result, which a solution's own exit(0) does not.
constexpr int answered = 77;
bool is_child = false;

char* read_all() {
    std::size_t size = 0;
    for (char* text = nullptr;;) {
        const std::size_t room = size + 4096;
        text = static_cast<char*>(std::realloc(text, size + room + 1));
        const std::size_t count = std::fread(text + size, 1, room, stdin);
        text[size += count] = '\0';
        if (count < room) return text;
    }
}

}  // namespace

// Returns once for each input. All but the last get a forked copy, so that globals start fresh.
const char* next_input() {
    std::fflush(stdout);
    std::setvbuf(stdout, nullptr, _IOLBF, 4096);
    const char* line = read_all();
#ifndef _WIN32
    for (const char* next; *(next = std::strchr(line, '\n') + 1); line = next) {
        int status = 0;
        if ((is_child = fork() == 0)) break;
        if (wait(&status) < 0 || !WIFEXITED(status) || WEXITSTATUS(status) != answered) std::_Exit(1);
    }
#endif
    return line;
}

void write_text(const char* text) {
    static std::FILE* results = std::fopen(std::getenv("PREJUDGE_RESULTS"), "ab");
    if (!results || std::fputs(text, results) < 0 || std::fflush(results) != 0) std::_Exit(1);
}

void write_line(const char* line) {
    write_text(line);
    write_text("\n");
    if (is_child) std::_Exit(answered);
}

long long nanoseconds() {
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

}  // namespace prejudge
