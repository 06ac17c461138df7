// The namespaces, each with the words that need it.

//: Action Console Environment Exception Func Int128 TimeSpan
using System;

//: IEnumerable List
using System.Collections.Generic;

//: .Cast .LongCount .Select .ToList
using System.Linq;

//: CancellationToken Interlocked SemaphoreSlim SynchronizationContext Thread
using System.Threading;

//: Channel
using System.Threading.Channels;

//: Task TaskCompletionSource
using System.Threading.Tasks;
