// UV.x is the distance as a share of vision's range, and UV.y is the share that is filled.
shader_type canvas_item;
render_mode unshaded;

void fragment() {
	float filled = smoothstep(0.0, max(fwidth(UV.x), 0.0001), UV.y - UV.x);
	COLOR.a *= mix(0.4, 0.22, min(UV.x, 1.0)) + 0.22 * filled;
}
