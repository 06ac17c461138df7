// The namespaces, each with the words that need it.

//: Action Console Environment Exception Func Int128 Random TimeSpan
using System;

//: IAsyncEnumerable IEnumerable List OrderedDictionary
using System.Collections.Generic;

//: ConditionalWeakTable
using System.Runtime.CompilerServices;

//: .Cast .LongCount .Select .ToList
using System.Linq;

//: CancellationToken CancellationTokenSource Interlocked SemaphoreSlim SynchronizationContext Thread
using System.Threading;

//: Channel
using System.Threading.Channels;

//: Task TaskCompletionSource
using System.Threading.Tasks;
