import random

for seed in (0, 1, -7, 2**70, 1.5):
    random.seed(seed)
    print(random.random(), random.randint(1, 6), random.randrange(10), random.randrange(90, 0, -7))
    print(random.choice("abcdef"), random.uniform(-1, 1), random.getrandbits(70), random.randint(0, 10**30))
    deck = list(range(10))
    random.shuffle(deck)
    print(deck, random.sample(deck, 3), random.sample(range(1000), 7))
    print(random.choices("abc", k=4), random.choices("abc", [1, 5, 2], k=4))
    print([round(n, 9) for n in (random.gauss(0, 1), random.gauss(5, 2), random.normalvariate(0, 1))])
    print(round(random.triangular(0, 10, 2), 9), round(random.expovariate(2), 9))
own = random.Random(5)
print(own.randint(1, 100), own.random(), own.choice([1, 2, 3]), random.random())
state = random.getstate()
first = random.random()
random.setstate(state)
print(first == random.random())
random.randint(5, 1)
