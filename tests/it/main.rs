mod singer;
