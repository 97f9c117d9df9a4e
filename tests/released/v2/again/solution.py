class Purse:
    def __init__(self, argument1):
        pass

    def add(self, argument1):
        answer = None
        return answer
