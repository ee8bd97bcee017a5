mod counts;
mod reading;
