"""What a researcher would write: UWB's settings on every core, Procrustes, and a ranking. EARLIER LATER"""

import os
import sys

import numpy as np
from gensim.models import Word2Vec
from gensim.models.word2vec import LineSentence
from scipy.linalg import orthogonal_procrustes


def unit(rows):
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


spaces = [Word2Vec(list(LineSentence(path)), sg=1, workers=os.cpu_count()).wv for path in sys.argv[1:]]
shared = [word for word in spaces[0].index_to_key if word in spaces[1]]
earlier, later = (unit(space[shared]) - unit(space.vectors).mean(axis=0) for space in spaces)
similarity = (unit(earlier @ orthogonal_procrustes(earlier, later)[0]) * unit(later)).sum(axis=1)
print("\n".join(shared[place] for place in np.argsort(similarity)))
