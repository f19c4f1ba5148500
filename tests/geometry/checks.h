/* The list of all checks, from which the Criterion suite and the conformance program are made. */
#ifndef CHECKS_H
#define CHECKS_H

#include "trial.h"

/* X(check) for each property. */
#define EACH_PROPERTY(X)                                                                           \
    X(oracle_finds_the_shortest_way_out)                                                           \
    X(hits_match_exact_geometry)                                                                   \
    X(operands_can_be_swapped)                                                                     \
    X(equal_motion_is_no_motion)                                                                   \
    X(whole_number_touching_is_a_hit)                                                              \
    X(separations_are_the_shortest_way_out)                                                        \
    X(manifolds_lie_between_the_surfaces)                                                          \
    X(faces_keep_two_points_and_their_features)                                                    \
    X(impacts_are_the_first_touch)                                                                 \
    X(skipping_passes_over_only_what_recedes)                                                      \
    X(neighbors_lie_on_the_surface)                                                                \
    X(scans_equal_single_tests)                                                                    \
    X(rowwise_equals_single_tests)                                                                 \
    X(listed_pairs_equal_single_tests)                                                             \
    X(all_pairs_equal_single_tests)                                                                \
    X(rows_read_back_as_they_were_laid_out)                                                        \
    X(check_names_the_first_invalid_row)                                                           \
    X(listed_contacts_equal_single_ones)                                                           \
    X(casts_find_the_earliest_row)                                                                 \
    X(nearest_finds_the_closest_row)                                                               \
    X(index_queries_equal_scans)                                                                   \
    X(many_queries_equal_scans)                                                                    \
    X(solids_match_their_drawings)                                                                 \
    X(solids_meet_each_other_where_they_overlap)                                                   \
    X(transformed_solids_still_act_as_one)                                                         \
    X(measures_match_the_oracle)                                                                   \
    X(transforms_map_every_point)                                                                  \
    X(turning_sweeps_find_the_first_touch)                                                         \
    X(crowds_equal_scans)                                                                          \
    X(wrapped_crowds_equal_scans_of_images)                                                        \
    X(index_pairs_equal_scans)

/* X(property, generator, cases) for each run of a property. */
#define EACH_RUN(X)                                                                                \
    X(oracle_finds_the_shortest_way_out, moving_pair, 7500)                                        \
    X(hits_match_exact_geometry, still_pair, 225000)                                               \
    X(hits_match_exact_geometry, padded_pair, 150000)                                              \
    X(hits_match_exact_geometry, moving_pair, 225000)                                              \
    X(hits_match_exact_geometry, long_move, 100000)                                                \
    X(hits_match_exact_geometry, any_pair, 75000)                                                  \
    X(operands_can_be_swapped, any_pair, 225000)                                                   \
    X(equal_motion_is_no_motion, any_pair, 75000)                                                  \
    X(whole_number_touching_is_a_hit, whole_pair, 90000)                                           \
    X(separations_are_the_shortest_way_out, any_pair, 150000)                                      \
    X(manifolds_lie_between_the_surfaces, any_pair, 150000)                                        \
    X(faces_keep_two_points_and_their_features, resting_pair, 15000)                               \
    X(impacts_are_the_first_touch, moving_pair, 90000)                                             \
    X(impacts_are_the_first_touch, long_move, 30000)                                               \
    X(impacts_are_the_first_touch, any_pair, 30000)                                                \
    X(impacts_are_the_first_touch, whole_pair, 15000)                                              \
    X(skipping_passes_over_only_what_recedes, moving_pair, 75000)                                  \
    X(skipping_passes_over_only_what_recedes, long_move, 30000)                                    \
    X(skipping_passes_over_only_what_recedes, whole_pair, 30000)                                   \
    X(neighbors_lie_on_the_surface, any_pair, 75000)                                               \
    X(scans_equal_single_tests, short_scan, 3000)                                                  \
    X(scans_equal_single_tests, long_scan, 60)                                                     \
    X(scans_equal_single_tests, prefiltered_scan, 1500)                                            \
    X(scans_equal_single_tests, framed_scan, 2000)                                                 \
    X(scans_equal_single_tests, culled_ellipses, 400)                                              \
    X(rowwise_equals_single_tests, row_by_row, 2500)                                               \
    X(listed_pairs_equal_single_tests, row_by_row, 1000)                                           \
    X(all_pairs_equal_single_tests, short_scan, 100)                                               \
    X(all_pairs_equal_single_tests, few_of_a_kind, 1000)                                           \
    X(all_pairs_equal_single_tests, lopsided_scan, 30)                                             \
    X(rows_read_back_as_they_were_laid_out, short_scan, 300)                                       \
    X(check_names_the_first_invalid_row, short_scan, 1000)                                         \
    X(listed_contacts_equal_single_ones, row_by_row, 1200)                                         \
    X(casts_find_the_earliest_row, short_scan, 800)                                                \
    X(casts_find_the_earliest_row, long_scan, 6)                                                   \
    X(nearest_finds_the_closest_row, short_scan, 800)                                              \
    X(nearest_finds_the_closest_row, long_scan, 6)                                                 \
    X(index_queries_equal_scans, any_pair, 10000)                                                  \
    X(index_queries_equal_scans, short_scan, 400)                                                  \
    X(index_queries_equal_scans, crowd_of_circles, 300)                                            \
    X(index_queries_equal_scans, small_crowd, 200)                                                 \
    X(index_queries_equal_scans, covered_crowd, 20)                                                \
    X(index_queries_equal_scans, large_crowd, 6)                                                   \
    X(many_queries_equal_scans, any_pair, 5000)                                                    \
    X(many_queries_equal_scans, whole_pair, 2000)                                                  \
    X(many_queries_equal_scans, short_scan, 400)                                                   \
    X(many_queries_equal_scans, crowd_of_circles, 500)                                             \
    X(many_queries_equal_scans, small_crowd, 300)                                                  \
    X(many_queries_equal_scans, covered_crowd, 40)                                                 \
    X(many_queries_equal_scans, large_crowd, 6)                                                    \
    X(scans_equal_single_tests, mixed_scan, 400)                                                   \
    X(scans_equal_single_tests, mixed_framed_scan, 300)                                            \
    X(scans_equal_single_tests, mixed_bullets, 300)                                                \
    X(listed_pairs_equal_single_tests, mixed_bullets, 200)                                         \
    X(rowwise_equals_single_tests, mixed_row_by_row, 200)                                          \
    X(listed_pairs_equal_single_tests, mixed_row_by_row, 200)                                      \
    X(all_pairs_equal_single_tests, mixed_crowd, 30)                                               \
    X(rows_read_back_as_they_were_laid_out, mixed_row_by_row, 50)                                  \
    X(check_names_the_first_invalid_row, mixed_row_by_row, 100)                                    \
    X(listed_contacts_equal_single_ones, mixed_row_by_row, 300)                                    \
    X(casts_find_the_earliest_row, mixed_scan, 100)                                                \
    X(nearest_finds_the_closest_row, mixed_scan, 100)                                              \
    X(index_queries_equal_scans, mixed_crowd, 80)                                                  \
    X(many_queries_equal_scans, mixed_crowd, 80)                                                   \
    X(index_pairs_equal_scans, mixed_crowd, 80)                                                    \
    X(measures_match_the_oracle, any_pair, 10000)                                                  \
    X(transforms_map_every_point, still_pair, 5000)                                                \
    X(solids_match_their_drawings, no_rows, 2500)                                                  \
    X(solids_meet_each_other_where_they_overlap, no_rows, 600)                                     \
    X(transformed_solids_still_act_as_one, no_rows, 500)                                           \
    X(turning_sweeps_find_the_first_touch, turning_pair, 6000)                                     \
    X(operands_can_be_swapped, turning_pair, 5000)                                                 \
    X(scans_equal_single_tests, turning_scan, 150)                                                 \
    X(rowwise_equals_single_tests, turning_row_by_row, 60)                                         \
    X(listed_pairs_equal_single_tests, turning_row_by_row, 60)                                     \
    X(listed_contacts_equal_single_ones, turning_row_by_row, 60)                                   \
    X(check_names_the_first_invalid_row, turning_row_by_row, 100)                                  \
    X(casts_find_the_earliest_row, turning_scan, 60)                                               \
    X(nearest_finds_the_closest_row, turning_scan, 40)                                             \
    X(index_queries_equal_scans, turning_crowd, 60)                                                \
    X(many_queries_equal_scans, turning_crowd, 40)                                                 \
    X(index_pairs_equal_scans, turning_crowd, 60)                                                  \
    X(crowds_equal_scans, swarm, 300)                                                              \
    X(crowds_equal_scans, large_swarm, 8)                                                          \
    X(crowds_equal_scans, small_crowd, 100)                                                        \
    X(crowds_equal_scans, mixed_crowd, 30)                                                         \
    X(crowds_equal_scans, turning_crowd, 20)                                                       \
    X(crowds_equal_scans, large_crowd, 2)                                                          \
    X(wrapped_crowds_equal_scans_of_images, swarm, 150)                                            \
    X(wrapped_crowds_equal_scans_of_images, large_swarm, 4)                                        \
    X(wrapped_crowds_equal_scans_of_images, small_crowd, 100)                                      \
    X(wrapped_crowds_equal_scans_of_images, mixed_crowd, 40)                                       \
    X(wrapped_crowds_equal_scans_of_images, turning_crowd, 20)                                     \
    X(index_queries_equal_scans, drifting_crowd, 80)                                               \
    X(many_queries_equal_scans, drifting_crowd, 60)                                                \
    X(index_pairs_equal_scans, drifting_crowd, 100)                                                \
    X(index_queries_equal_scans, heaped_crowd, 60)                                                 \
    X(many_queries_equal_scans, heaped_crowd, 150)                                                 \
    X(index_pairs_equal_scans, heaped_crowd, 20)                                                   \
    X(index_queries_equal_scans, crowd_of_rods, 40)                                                \
    X(index_pairs_equal_scans, crowd_of_rods, 100)                                                 \
    X(index_queries_equal_scans, crowd_beside_giants, 200)                                         \
    X(many_queries_equal_scans, crowd_beside_giants, 100)                                          \
    X(index_pairs_equal_scans, any_pair, 5000)                                                     \
    X(index_pairs_equal_scans, small_crowd, 200)                                                   \
    X(index_pairs_equal_scans, large_crowd, 4)

/* X(check) for each check that brings its own input, and is quick even under emulation. */
#define EACH_QUICK_EXAMPLE(X)                                                                      \
    X(hard_overlaps_have_their_known_answers)                                                      \
    X(hard_contacts_have_their_known_answers)                                                      \
    X(hard_casts_have_their_known_answers)                                                         \
    X(oracle_gives_the_known_answers_for_curves_and_polygons)                                      \
    X(curves_and_polygons_have_their_known_answers)                                                \
    X(hard_hulls_have_their_known_corners)                                                         \
    X(chains_drop_rounding_and_keep_detail)                                                        \
    X(wrapped_pairs_have_their_known_answers)                                                      \
    X(a_wrapped_lattice_has_no_edge)                                                               \
    X(a_far_row_changes_no_others_place_in_the_order)                                              \
    X(float_traps_are_avoided)                                                                     \
    X(past_failures_stay_mended)                                                                   \
    X(a_rocking_corner_keeps_its_feature)                                                          \
    X(length_adds_no_slack)                                                                        \
    X(a_blast_hits_the_edge_that_it_is_on)                                                         \
    X(an_edges_distance_is_along_its_normal)                                                       \
    X(no_shelf_stands_out_from_a_ledge)                                                            \
    X(flush_faces_keep_their_features)                                                             \
    X(a_rectangle_keeps_its_corners_and_acts_as_a_box)                                             \
    X(angles_match_libm)                                                                           \
    X(right_angles_are_exact)                                                                      \
    X(composing_adds_angles_and_never_drifts)                                                      \
    X(impossible_angles_give_the_same_nan)                                                         \
    X(boxes_ride_onto_ramps)                                                                       \
    X(nothing_passes_through_a_corner)                                                             \
    X(a_margin_carries_boxes_over_hills)                                                           \
    X(a_point_with_a_margin_bounces_within_segments)                                               \
    X(hard_outlines_have_their_known_areas)                                                        \
    X(either_winding_is_solid)                                                                     \
    X(tiles_merge_without_seams)                                                                   \
    X(parts_that_touch_make_concave_joints)                                                        \
    X(a_turning_solid_strikes_with_any_side)                                                       \
    X(transformed_edges_keep_their_side_and_neighbours)                                            \
    X(transforms_have_their_known_answers)                                                         \
    X(turning_sweeps_have_their_known_answers)                                                     \
    X(discarding_nearly_all_cases_fails)                                                           \
    X(golden_hash_is_the_recorded_one)

#define EACH_SLOW_EXAMPLE(X)                                                                       \
    X(no_direction_beats_the_oracle)                                                               \
    X(known_answers_hold_when_turned_and_as_instances)                                             \
    X(outlines_are_taken_only_if_convex)                                                           \
    X(slight_dents_are_filled_at_any_size_and_place)                                               \
    X(chains_with_repeats_act_as_clean_ones)                                                       \
    X(answers_stay_within_the_band_in_any_rounding_mode)                                           \
    X(hulls_hold_all_their_points)                                                                 \
    X(characters_slide_along_tiles_to_the_wall)                                                    \
    X(boxes_cross_seams_in_every_direction_and_row_order)                                          \
    X(nothing_passes_between_tiles_that_meet)                                                      \
    X(polygons_meet_corners_as_boxes_do)                                                           \
    X(bodies_keep_their_speed_over_flat_edges)                                                     \
    X(boxes_cross_a_chain_of_hills)                                                                \
    X(no_ray_leaks_through_a_joint)                                                                \
    X(nothing_passes_between_segments_that_share_an_end)                                           \
    X(boxes_climb_a_ramp_of_tiles)                                                                 \
    X(balls_stay_in_a_closed_room)                                                                 \
    X(movers_roam_rough_ground_from_above)                                                         \
    X(movers_run_and_jump_on_rough_ground)                                                         \
    X(movers_keep_their_speed_over_hills)                                                          \
    X(movers_never_sink_into_a_slope)                                                              \
    X(movers_climb_ramps_of_tiles)                                                                 \
    X(movers_take_stairs_up_to_their_step)                                                         \
    X(round_movers_take_stairs_of_plain_segments)                                                  \
    X(movers_keep_the_floor_at_a_stairs_corner)                                                    \
    X(movers_slide_down_what_is_too_steep)                                                         \
    X(movers_meet_ceilings_and_wedges)                                                             \
    X(one_way_tiles_let_a_mover_through_at_their_joints)                                           \
    X(a_squeezed_mover_stays_where_it_is)                                                          \
    X(one_way_platforms_stop_only_feet)                                                            \
    X(bouncing_movers_stay_in_their_room)                                                          \
    X(a_box_goes_down_a_corridor_of_its_own_width)                                                 \
    X(movers_cross_finely_divided_ground)                                                          \
    X(a_bouncing_mover_comes_to_rest)                                                              \
    X(corner_to_corner_a_mover_takes_a_side)                                                       \
    X(a_jump_that_clears_nothing_is_over)                                                          \
    X(a_mover_that_turns_stays_in_its_room)                                                        \
    X(one_way_rows_hold_a_mover_that_is_inside_another)                                            \
    X(the_joint_of_a_one_way_slope_is_no_floor)                                                    \
    X(a_jump_is_from_the_lift)                                                                     \
    X(a_fast_flipper_sweeps_a_point_along)                                                         \
    X(a_crowd_of_movers_makes_no_leaps)                                                            \
    X(a_point_rests_against_a_mirrored_solid)                                                      \
    X(movers_ride_lifts)                                                                           \
    X(movers_ride_turning_floors)                                                                  \
    X(movers_are_pushed_and_then_crushed)                                                          \
    X(crushed_movers_stay_on_their_floor)                                                          \
    X(buried_movers_leave_by_the_nearest_side)                                                     \
    X(a_flipper_strikes_a_mover)                                                                   \
    X(queries_in_turns_equal_single_ones)                                                          \
    X(every_k_ranks_ties_by_row)                                                                   \
    X(a_heap_gives_its_lowest_rows)                                                                \
    X(a_stack_is_ordered_by_its_classes)                                                           \
    X(a_far_stream_changes_no_move)                                                                \
    X(homing_shots_find_what_scans_find)                                                           \
    X(every_count_and_layout_scans_alike)                                                          \
    X(awkward_scenes_give_the_right_pairs)                                                         \
    X(a_run_listed_twice_pairs_each_point_with_its_twin)                                           \
    X(a_pyramid_of_boxes_stands)                                                                   \
    X(a_pyramid_of_mixed_polygons_stands)                                                          \
    X(golden_crowds_are_the_same_on_any_threads)                                                   \
    X(golden_scene_matches_the_oracle)

#define DECLARE_PROPERTY(check) property check;
#define DECLARE_EXAMPLE(check) bool check(void);
EACH_PROPERTY(DECLARE_PROPERTY)
EACH_QUICK_EXAMPLE(DECLARE_EXAMPLE)
EACH_SLOW_EXAMPLE(DECLARE_EXAMPLE)

/* Whether the accuracy rule allows this yes or no. */
bool is_within_the_band(bool hit, const volley_shape *a, const volley_shape *b);
/* The properties that take one pair and hold it to the oracle. */
bool pair_matches_the_oracle(volley_shape a, volley_shape b);

#endif
