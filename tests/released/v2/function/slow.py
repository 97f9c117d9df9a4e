def solution(posts, label):
    posts = sorted(posts)
    return sorted(b - a for a, b in zip(posts, posts[1:]))[:2]
