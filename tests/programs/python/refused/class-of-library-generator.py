# refused: the class of this iterator
print(type(iter({}.items())).__name__)
