# The Python that test/full and the linters use. PyTorch comes from conda-forge, whose build has no CUDA to download.
channels: [conda-forge]
dependencies:
  - python=3.11
  - pytorch-cpu=2.13
  - pip
  - pip:
      - stanza~=1.15.1
      - udtools~=0.2.9
      - powerlaw~=2.0.0
      - scikit-learn~=1.9.1
      - imbalanced-learn~=0.14.2
      - xgboost-cpu~=3.2.0
      - gensim~=4.4.0
      - transformers~=5.27.1
      - optuna~=5.1.0
      - seqeval~=1.2.2
      - ruff~=0.17.8
      - mypy~=2.5.0
