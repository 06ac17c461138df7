# refused: the class of this iterator
print(iter(int, 1))
