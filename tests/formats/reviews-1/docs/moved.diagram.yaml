scene: moved.excalidraw
nodes: [Moved]
