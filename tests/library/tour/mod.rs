mod counts;
mod strip;
