# Bakes every model in the folder above into out/. Each depfile adds the textures and the settings file.
IMPOSTOR ?= impostor
MANIFESTS := $(patsubst ../%.glb,out/%.json,$(wildcard ../*.glb))

.PHONY: all
all: $(MANIFESTS)

out/%.json: ../%.glb
	$(IMPOSTOR) bake $< -o $@ --settings ../settings.json --depfile $(@:.json=.d)

-include $(MANIFESTS:.json=.d)
