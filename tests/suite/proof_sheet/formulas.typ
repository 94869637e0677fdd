= Formulas of many kinds
In a line: $sqrt(n)$, $display(a/b)$, $binom(n, k)$, $macron(x)_1^2$, $f'(x)$, $limits(sum)_(i=1)^n i$, $a subset.eq.not b$,
$#text(fill: red)[$x$] + y$, $bold(alpha) dot upright(bold(v))$, $mono("ab")$, $1,000$ and $cal(F) inter frak(g) times ZZ$.
$ underbrace(1 + 1 + dots.c + 1, n "times") &=^"def" overbrace(n dot 1, "a product") \
  (cancel(3) dot x) / (cancel(3) dot y) &stretch(->)^"over the arrow" #box(stroke: 1pt, inset: 4pt)[$x/y$] \
  op("argmax", limits: #true)_theta L(theta) &:= sum_(i < n \ j < m) attach(C, tl: 14, bl: 6) $ <a>
$ (dif^2 f) / (dif x^2) + (partial g) / (partial x) = integral_0^oo e^(-x^2) dif x <= norm(v) + abs(1/2) quad "for all" t $
$ mat(1, -20, 3; 400, 5, -6; delim: "[", augment: #2, align: #right) vec(a, b) mat(-1, dots.c; dots.v, dots.down; delim: "|")
  cases(x &"if" x >= 0",", -x &"otherwise") $
$ 1 / (1 + 1 / (1 + 1/x)) + root(3, x) + hat(a b c) + dot.triple(u) + arrow(A B) + harpoon(v) + underline(w) + floor(n/2) \
  + limsup_n a_n + integral.surf_S lr(F |)_0^1 + lr({x in RR mid(|) x != 0}) + overparen(a b) + tilde(x) equiv y quad (mod m) $
$ (a+b)^9 = a^9 + 9a^8 b + 36a^7 b^2 + 84a^6 b^3 + 126a^5 b^4 + 126a^4 b^5 + 84a^3 b^6 + 36a^2 b^7 + 9a b^8 + b^9 $
$ forall epsilon > 0 exists delta > 0: abs(x - a) < delta ==> abs(f(x) - f(a)) < epsilon, quad lim_(x -> a) f(x) = f(a) $
$ nabla times bold(E) = -(partial bold(B)) / (partial t), quad product_(p "prime") 1 / (1 - p^(-s)) = zeta(s) $
