; Kasane: 3D characters and their motions. README.md and README.ja.md describe the tags.
[loadjs storage="plugin/kasane/kasane.js"]
[return]
