// UV.x is the distance as a share of vision's range, and UV.y is the share that is filled.
shader_type canvas_item;
render_mode unshaded;

// The node glides with the guard. CUSTOM0.xy is where it started, and CUSTOM0.z is 0 for a corner that
// stays behind among the shadows.
void vertex() {
	vec2 anchored = VERTEX + CUSTOM0.xy - MODEL_MATRIX[3].xy;
	VERTEX = mix(anchored * mat2(MODEL_MATRIX[0].xy, MODEL_MATRIX[1].xy), VERTEX, CUSTOM0.z);
}

void fragment() {
	float filled = smoothstep(0.0, max(fwidth(UV.x), 0.0001), UV.y - UV.x);
	COLOR.a *= mix(0.4, 0.22, min(UV.x, 1.0)) + 0.22 * filled;
}
