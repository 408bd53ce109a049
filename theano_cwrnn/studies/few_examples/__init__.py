"""The default tagger on few sentences, with pretrained vectors and without, beside its peers."""
