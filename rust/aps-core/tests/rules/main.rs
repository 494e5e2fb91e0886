//! The rules of perception, tested through the core's public face. Every expected value is worked
//! out from the formulas in the manual.

mod acoustics;
mod agreement;
mod bodies;
mod conditions;
mod confidence;
mod contact;
mod fairness;
mod floors;
mod hearing;
mod hiding;
mod house;
mod idling;
mod level;
mod memory;
mod mind;
mod nearness;
mod outlines;
mod plain_view;
mod play;
mod previews;
mod properties;
mod queries;
mod rays;
mod recordings;
mod saves;
mod searches;
mod shifting;
mod sim;
mod sound_accuracy;
mod states;
mod vision;
mod watching;
mod yard;
