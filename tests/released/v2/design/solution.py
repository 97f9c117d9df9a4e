class Purse:
    def __init__(self, start):
        self.sum = start

    def add(self, coins):
        self.sum += coins
        return self.sum
