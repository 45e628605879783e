# Bakes every model in the folder above into out/. Each depfile adds the textures and the settings file.
IMPOSTOR ?= impostor
MANIFESTS := $(patsubst ../%.glb,out/%.json,$(wildcard ../*.glb))

.PHONY: all
all: $(MANIFESTS)

# The + lets it share the cores of `make -j`. From Make 4.4 on, it does so without.
out/%.json: ../%.glb
	+$(IMPOSTOR) bake $< -o $@ --settings ../settings.json --depfile $(@:.json=.d)

-include $(MANIFESTS:.json=.d)
