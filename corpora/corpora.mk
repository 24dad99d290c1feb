# Compiles and packs the sample corpus.
