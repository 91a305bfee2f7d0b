//! Elementary number theory and notations for whole numbers.

use super::Op;
use habitus_method::Value;

/// Trial division up to the root of this stays well inside the sandbox's time limit.
const FACTORED_MAX: i128 = 10_000_000_000;
const FIBONACCI_MAX: i128 = 180;

pub fn apply(op: Op, operands: &[Value]) -> Option<Value> {
    if op == Op::FromBase {
        let digits = operands.first()?.text().filter(|text| text.chars().all(char::is_alphanumeric))?;
        let base = u32::try_from(operands.get(1)?.int()?).ok().filter(|base| (2..=36).contains(base))?;
        return i128::from_str_radix(digits, base).ok().map(Value::whole);
    }
    let natural = |at: usize| operands.get(at)?.int().filter(|n| *n >= 0);
    let n = natural(0)?;
    let list = |items: Vec<i128>| Value::List(items.into_iter().map(Value::whole).collect());
    let whole = match op {
        Op::IsPrime => return Some(Value::Bool(n > 1 && prime_factors(n)? == [n])),
        Op::PrimeFactors => return prime_factors(n).map(list),
        Op::Divisors => return divisors(n).map(list),
        Op::InBase => return in_base(n, natural(1)?).map(Value::Text),
        Op::Roman => return roman(n).map(Value::Text),
        Op::Gcd => gcd(n, natural(1)?),
        Op::Lcm => n.checked_div(gcd(n, natural(1)?))?.checked_mul(natural(1)?)?,
        Op::Combinations => combinations(n, natural(1)?)?,
        Op::Permutations => permutations(n, natural(1)?)?,
        Op::Factorial => permutations(n, n)?,
        Op::ModularPower => modular_power(n, natural(1)?, natural(2)?)?,
        Op::Totient => {
            let mut primes = prime_factors(n)?;
            primes.dedup();
            primes.iter().fold(n, |count, prime| count / prime * (prime - 1))
        }
        Op::DivisorCount => divisors(n)?.len() as i128,
        Op::DivisorSum => divisors(n)?.iter().sum(),
        Op::NextPrime => next_prime(n)?,
        Op::Fibonacci if n <= FIBONACCI_MAX => (0..n).fold((0, 1), |(a, b), _| (b, a + b)).0,
        Op::DigitSum => n.to_string().bytes().map(|digit| i128::from(digit - b'0')).sum(),
        _ => return None,
    };
    Some(Value::whole(whole))
}

pub fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn prime_factors(n: i128) -> Option<Vec<i128>> {
    let mut rest = (1..=FACTORED_MAX).contains(&n).then_some(n as u64)?;
    let mut factors = Vec::new();
    let mut prime = 2;
    while prime * prime <= rest {
        if rest.is_multiple_of(prime) {
            factors.push(i128::from(prime));
            rest /= prime;
        } else {
            prime += 1 + prime % 2;
        }
    }
    if rest > 1 {
        factors.push(i128::from(rest));
    }
    Some(factors)
}

fn divisors(n: i128) -> Option<Vec<i128>> {
    let mut found = vec![1];
    for run in prime_factors(n)?.chunk_by(|a, b| a == b) {
        let powers = (0..=run.len() as u32).map(|power| run[0].pow(power));
        found = powers.flat_map(|power| found.iter().map(move |divisor| divisor * power)).collect();
    }
    found.sort_unstable();
    Some(found)
}

fn next_prime(n: i128) -> Option<i128> {
    let mut next = n.max(1).checked_add(1)?;
    while prime_factors(next)? != [next] {
        next += 1;
    }
    Some(next)
}

fn combinations(n: i128, k: i128) -> Option<i128> {
    let steps = (k <= n).then(|| k.min(n - k))?;
    (0..steps).try_fold(1i128, |ways, step| Some(ways.checked_mul(n - step)? / (step + 1)))
}

fn permutations(n: i128, k: i128) -> Option<i128> {
    (0..(k <= n).then_some(k)?).try_fold(1i128, |ways, step| ways.checked_mul(n - step))
}

fn modular_power(base: i128, mut exponent: i128, modulus: i128) -> Option<i128> {
    let (mut result, mut base) = (1i128.checked_rem(modulus)?, base % modulus);
    while exponent > 0 {
        if exponent % 2 == 1 {
            result = result.checked_mul(base)? % modulus;
        }
        base = base.checked_mul(base)? % modulus;
        exponent /= 2;
    }
    Some(result)
}

fn in_base(n: i128, base: i128) -> Option<String> {
    let base = (2..=36).contains(&base).then_some(base)?;
    let last = char::from_digit((n % base) as u32, base as u32)?;
    let mut digits = if n < base { String::new() } else { in_base(n / base, base)? };
    digits.push(last);
    Some(digits)
}

fn roman(n: i128) -> Option<String> {
    let mut rest = (1..4000).contains(&n).then_some(n as usize)?;
    let values = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
    let mut numeral = String::new();
    for (value, letters) in values.into_iter().zip("M CM D CD C XC L XL X IX V IV I".split(' ')) {
        numeral += &letters.repeat(rest / value);
        rest %= value;
    }
    Some(numeral)
}
