extends RefCounted
## Rank statistics.


## Spearman's correlation: Pearson's, of the ranks. It is NaN if either list is constant.
static func correlation(first: Array, second: Array) -> float:
	var middle := (first.size() + 1) / 2.0
	var products := 0.0
	var first_squares := 0.0
	var second_squares := 0.0
	for index in first.size():
		var a := _rank(first[index], first) - middle
		var b := _rank(second[index], second) - middle
		products += a * b
		first_squares += a * a
		second_squares += b * b
	return products / sqrt(first_squares * second_squares)


## Counted from 1. Equal values share the mean of their places.
static func _rank(value: float, values: Array) -> float:
	var below := values.filter(func(other): return other < value).size()
	return below + (values.count(value) + 1) / 2.0
