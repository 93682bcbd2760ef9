; Kasane: 3D characters and their motions. tyranoscript.md and tyranoscript.ja.md describe the tags.
[loadjs storage="plugin/kasane/kasane.js"]
[return]
