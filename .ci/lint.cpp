// Instantiates each template of the C++ driver, since a compiler warns only about those in use.
#include "driver.hpp"

namespace prejudge {
struct ListKind {
    static const char* key() { return "list"; }
};

template <class N, class V>
auto visit_fields(N& node, V& visit, Rank<1>) -> decltype(void(node.next), ListKind()) {
    visit(node.val);
    visit(node.next);
    visit(node.others);
    return {};
}
}  // namespace prejudge

#include <bits/stdc++.h>
using namespace std;

struct Node {
    int val;
    Node* next;
    vector<Node*> others;
    explicit Node(int value) : val(value), next(nullptr) {}
};

pair<char, float> plain(bool, unsigned, long long, double, const string&, vector<vector<bool>>);
Node* nodes(vector<Node*>&, Node*, pair<int, char>);
void changing(int, Node*);

namespace prejudge {
struct AnyCaller : Caller<false> {
    static void prejudge_set_up() {}
    template <class Result, class... Arguments>
    static Result prejudge_call(Arguments...) {
        return Result();
    }
};
}  // namespace prejudge

void prejudge::serve_entry_point() {
    serve({handler_of<AnyCaller>(&plain), handler_of<AnyCaller>(&nodes), handler_of<AnyCaller>(&changing)});
}
