title: A cell of each length from 1 to 70 bytes is copied whole
rules: [ROW-3, CELL-2]
steps:
  - write:
      - { a: a, b: 1 }
      - { a: ab, b: 2 }
      - { a: abc, b: 3 }
      - { a: abcd, b: 4 }
      - { a: abcde, b: 5 }
      - { a: abcdef, b: 6 }
      - { a: abcdefg, b: 7 }
      - { a: abcdefgh, b: 8 }
      - { a: abcdefghi, b: 9 }
      - { a: abcdefghij, b: 10 }
      - { a: abcdefghijk, b: 11 }
      - { a: abcdefghijkl, b: 12 }
      - { a: abcdefghijklm, b: 13 }
      - { a: abcdefghijklmn, b: 14 }
      - { a: abcdefghijklmno, b: 15 }
      - { a: abcdefghijklmnop, b: 16 }
      - { a: abcdefghijklmnopq, b: 17 }
      - { a: abcdefghijklmnopqr, b: 18 }
      - { a: abcdefghijklmnopqrs, b: 19 }
      - { a: abcdefghijklmnopqrst, b: 20 }
      - { a: abcdefghijklmnopqrstu, b: 21 }
      - { a: abcdefghijklmnopqrstuv, b: 22 }
      - { a: abcdefghijklmnopqrstuvw, b: 23 }
      - { a: abcdefghijklmnopqrstuvwx, b: 24 }
      - { a: abcdefghijklmnopqrstuvwxy, b: 25 }
      - { a: abcdefghijklmnopqrstuvwxyz, b: 26 }
      - { a: abcdefghijklmnopqrstuvwxyza, b: 27 }
      - { a: abcdefghijklmnopqrstuvwxyzab, b: 28 }
      - { a: abcdefghijklmnopqrstuvwxyzabc, b: 29 }
      - { a: abcdefghijklmnopqrstuvwxyzabcd, b: 30 }
      - { a: abcdefghijklmnopqrstuvwxyzabcde, b: 31 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdef, b: 32 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefg, b: 33 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefgh, b: 34 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghi, b: 35 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghij, b: 36 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijk, b: 37 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijkl, b: 38 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklm, b: 39 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmn, b: 40 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmno, b: 41 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnop, b: 42 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopq, b: 43 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqr, b: 44 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrs, b: 45 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrst, b: 46 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstu, b: 47 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuv, b: 48 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvw, b: 49 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwx, b: 50 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxy, b: 51 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyz, b: 52 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyza, b: 53 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzab, b: 54 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabc, b: 55 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcd, b: 56 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcde, b: 57 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdef, b: 58 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefg, b: 59 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefgh, b: 60 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefghi, b: 61 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefghij, b: 62 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefghijk, b: 63 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefghijkl, b: 64 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefghijklm, b: 65 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefghijklmn, b: 66 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefghijklmno, b: 67 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefghijklmnop, b: 68 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefghijklmnopq, b: 69 }
      - { a: abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefghijklmnopqr, b: 70 }
  - close
expect:
  out.csv: |
    a,b
    a,1
    ab,2
    abc,3
    abcd,4
    abcde,5
    abcdef,6
    abcdefg,7
    abcdefgh,8
    abcdefghi,9
    abcdefghij,10
    abcdefghijk,11
    abcdefghijkl,12
    abcdefghijklm,13
    abcdefghijklmn,14
    abcdefghijklmno,15
    abcdefghijklmnop,16
    abcdefghijklmnopq,17
    abcdefghijklmnopqr,18
    abcdefghijklmnopqrs,19
    abcdefghijklmnopqrst,20
    abcdefghijklmnopqrstu,21
    abcdefghijklmnopqrstuv,22
    abcdefghijklmnopqrstuvw,23
    abcdefghijklmnopqrstuvwx,24
    abcdefghijklmnopqrstuvwxy,25
    abcdefghijklmnopqrstuvwxyz,26
    abcdefghijklmnopqrstuvwxyza,27
    abcdefghijklmnopqrstuvwxyzab,28
    abcdefghijklmnopqrstuvwxyzabc,29
    abcdefghijklmnopqrstuvwxyzabcd,30
    abcdefghijklmnopqrstuvwxyzabcde,31
    abcdefghijklmnopqrstuvwxyzabcdef,32
    abcdefghijklmnopqrstuvwxyzabcdefg,33
    abcdefghijklmnopqrstuvwxyzabcdefgh,34
    abcdefghijklmnopqrstuvwxyzabcdefghi,35
    abcdefghijklmnopqrstuvwxyzabcdefghij,36
    abcdefghijklmnopqrstuvwxyzabcdefghijk,37
    abcdefghijklmnopqrstuvwxyzabcdefghijkl,38
    abcdefghijklmnopqrstuvwxyzabcdefghijklm,39
    abcdefghijklmnopqrstuvwxyzabcdefghijklmn,40
    abcdefghijklmnopqrstuvwxyzabcdefghijklmno,41
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnop,42
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopq,43
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqr,44
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrs,45
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrst,46
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstu,47
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuv,48
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvw,49
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwx,50
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxy,51
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyz,52
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyza,53
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzab,54
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabc,55
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcd,56
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcde,57
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdef,58
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefg,59
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefgh,60
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefghi,61
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefghij,62
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefghijk,63
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefghijkl,64
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefghijklm,65
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefghijklmn,66
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefghijklmno,67
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefghijklmnop,68
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefghijklmnopq,69
    abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefghijklmnopqr,70
