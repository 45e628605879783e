cmake_minimum_required(VERSION 3.20)
project(impostor_sample NONE)

find_package(impostor 0.1 REQUIRED)

impostor_bake(tree MODEL ../tree.glb OUTPUT out/tree.json SETTINGS ../settings.json)
impostor_bake(well MODEL ../well.glb OUTPUT out/well.json OPTIONS --layout ring --views 8 --tile 64)
