def solution(posts, label):
    return [posts[2] - posts[1], posts[1] - posts[0]]
