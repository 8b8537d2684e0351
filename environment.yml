# What scripts/run and scripts/test need where there is no apt or no root. They create it in
# build/conda with micromamba, mamba or conda.
name: retryscope
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - qt6-main >=6.4
  - qt6-charts
  - yaml
  - libutf8proc
  - libboost-devel
  - nodejs
  - fonts-conda-forge
  - tzdata
