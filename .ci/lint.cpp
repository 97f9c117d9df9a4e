// Instantiates each template of the C++ driver, since a compiler warns only about those in use.
#define PREJUDGE_LIBRARY
#define PREJUDGE_LISTNODE
#define PREJUDGE_TREENODE
#include "driver.hpp"
#include "leetcode.hpp"

pair<char, float> function_of(bool, unsigned, long long, double, const string&, vector<vector<bool>>);

struct Solution {
    TreeNode* nodes(vector<ListNode*>&, TreeNode*, pair<int, char>) const;
    void in_place(int, ListNode*);
};

void prejudge::serve_entry_point() {
    serve(&function_of);
    serve(&Solution::nodes);
    serve(&Solution::in_place);
}
