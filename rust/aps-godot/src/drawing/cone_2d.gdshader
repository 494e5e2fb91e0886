// UV.x is the distance as a share of vision's range, and UV.y is the share that is filled.
shader_type canvas_item;
render_mode unshaded;

// The node turns with the guard between two meshes. CUSTOM0.x is 0 for a corner that stays behind among
// the shadows.
void vertex() {
	VERTEX = mix(inverse(mat2(MODEL_MATRIX[0].xy, MODEL_MATRIX[1].xy)) * VERTEX, VERTEX, CUSTOM0.x);
}

void fragment() {
	float filled = smoothstep(0.0, max(fwidth(UV.x), 0.0001), UV.y - UV.x);
	COLOR.a *= mix(0.4, 0.22, min(UV.x, 1.0)) + 0.22 * filled;
}
