# All that ag needs to build, on any Linux:
#   micromamba create --file environment.yml && micromamba run --name ag scripts/test.sh
name: ag
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cli11
  - cmake >=3.25
  - fmt
  - gmock
  - gtest
  - gxx >=12
  - libboost-devel >=1.81
  - libutf8proc
  - ninja
  - nlohmann_json
  - xxhash
